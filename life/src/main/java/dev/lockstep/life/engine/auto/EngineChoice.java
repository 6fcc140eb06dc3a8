package dev.lockstep.life.engine.auto;

import dev.lockstep.life.Engine;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.dense.banded.BandedStepper;
import dev.lockstep.life.engine.dense.cpu.DenseCpuStepper;
import dev.lockstep.life.engine.dense.gpu.DenseGpuStepper;
import dev.lockstep.life.engine.hashlife.HashLifeLimits;
import dev.lockstep.life.engine.hashlife.cpu.HashLifeStepper;
import dev.lockstep.life.engine.hashlife.gpu.GpuHashLifeStepper;
import dev.lockstep.life.engine.reference.ReferenceStepper;
import dev.lockstep.life.engine.sparse.cpu.SparseCpuStepper;
import dev.lockstep.life.engine.sparse.gpu.SparseGpuStepper;
import dev.lockstep.life.engine.sparse.large.LargeTileStepper;
import dev.lockstep.life.kernel.count.CountCost;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Profile.Phase;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Nvrtc;
import java.util.Optional;
import java.util.OptionalInt;

/** An engine on a device. Neither is {@code auto}. */
public record EngineChoice(Engine engine, Device device) {
    static final EngineChoice REFERENCE = new EngineChoice(Engine.REFERENCE, Device.CPU);
    static final EngineChoice DENSE = new EngineChoice(Engine.DENSE, Device.CPU);
    static final EngineChoice SPARSE = new EngineChoice(Engine.SPARSE, Device.CPU);
    static final EngineChoice HASHLIFE = new EngineChoice(Engine.HASHLIFE, Device.CPU);

    /** Small tiles on a GPU add up every neighbour. With more bits than this, large ones are faster, and compile sooner. */
    private static final int MAX_BITS_OF_SMALL_GPU_TILES = 256;

    EngineChoice on(Device other) {
        return new EngineChoice(engine, other);
    }

    boolean isOnGpu() {
        return device instanceof Device.Gpu;
    }

    /** Whether this engine exists on this device, and supports the job's grid and rule. */
    public boolean runs(Job job) {
        return switch (engine) {
            case REFERENCE -> !isOnGpu();
            case DENSE -> isOnGpu() ? DenseGpuStepper.supports(job) : DenseCpuStepper.supports(job);
            case SPARSE -> LargeTileStepper.supports(job) || hasSmallTiles(job);
            case HASHLIFE -> HashLifeLimits.supports(job);
            case AUTO -> false;
        };
    }

    /** Whether the sparse engine of this device uses its small tiles. Its large ones serve a longer range. */
    private boolean hasSmallTiles(Job job) {
        return isOnGpu() ? hasSmallTilesOnGpu(job) : SparseCpuStepper.supports(job);
    }

    static boolean hasSmallTilesOnGpu(Job job) {
        return SparseGpuStepper.supports(job)
                && CountCost.ifCount(job.transition())
                        .filter(cost -> cost.directBits() > MAX_BITS_OF_SMALL_GPU_TILES)
                        .isEmpty();
    }

    /** Starts CUDA and finds the compiler if they are needed, or throws {@link UnavailableException}. */
    void startDevice(Job job) {
        if (device instanceof Device.Gpu(int index)) {
            job.profile().run(Phase.STARTUP, () -> {
                Gpu.get(index);
                Nvrtc.get();
            });
        }
    }

    /** Loads a job that this engine {@link #runs}, or throws {@link UnavailableException}. */
    Stepper open(Job job) {
        if (device instanceof Device.Gpu(int index)) {
            Gpu gpu = Gpu.get(index);
            if (engine == Engine.SPARSE) {
                return hasSmallTiles(job)
                        ? new SparseGpuStepper(gpu, job)
                        : LargeTileStepper.onGpu(gpu, job, Optional.empty());
            }
            if (engine == Engine.HASHLIFE) {
                return new GpuHashLifeStepper(gpu, job);
            }
            return DenseGpuStepper.fits(gpu, job) ? new DenseGpuStepper(gpu, job) : new BandedStepper(gpu, job);
        }
        return switch (engine) {
            case REFERENCE -> new ReferenceStepper(job);
            case DENSE -> new DenseCpuStepper(job);
            case SPARSE ->
                hasSmallTiles(job) ? new SparseCpuStepper(job) : LargeTileStepper.onCpu(job, OptionalInt.empty());
            case HASHLIFE -> new HashLifeStepper(job);
            case AUTO -> throw new IllegalStateException("auto is no engine");
        };
    }

    @Override
    public String toString() {
        return "the " + engine + " engine on " + device;
    }
}
