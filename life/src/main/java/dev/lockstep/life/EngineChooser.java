package dev.lockstep.life;

import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.cpu.CpuStepper;
import dev.lockstep.life.engine.gpu.GpuStepper;
import dev.lockstep.life.engine.reference.ReferenceStepper;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Profile.Phase;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Nvrtc;

/** Picks the engine and the device for a job, and loads it. */
final class EngineChooser {
    /** Cell updates that take a CPU about as long as starting CUDA does. */
    private static final double WORTH_A_GPU = 3e10;

    /** Cell updates that the reference engine does in a few seconds. */
    private static final double QUICK_FOR_THE_REFERENCE = 2e8;

    /** Drawing a soup, or loading a pattern, and measuring it cost about as much as this many generations. */
    private static final int SET_UP_GENERATIONS = 20;

    static final Device.Gpu FIRST_GPU = new Device.Gpu(0);

    private EngineChooser() {}

    static Loaded open(Job job, Engine engine, Device device) {
        boolean bounded = job.topology().isBounded();
        if (engine == Engine.DENSE && !bounded) {
            throw new RuleException(
                    "the dense engine needs a bounded grid: add one to the rule, as in B3/S23:T1024,1024");
        }
        if (engine == Engine.REFERENCE || !bounded) {
            if (device instanceof Device.Gpu) {
                throw new UnavailableException(
                        bounded
                                ? "the reference engine does not run on a GPU: use --device cpu or --engine dense"
                                : "a GPU needs a bounded grid: add one to the rule, as in B3/S23:T1024,1024, or use --device cpu");
            }
            return reference(job, engine == Engine.REFERENCE ? "as asked" : "the grid has no end");
        }
        return switch (device) {
            case Device.Cpu _ -> cpu(job, "as asked");
            case Device.Gpu gpu -> gpu(job, gpu, "as asked");
            case Device.Auto _ ->
                isWorthAGpu(job, job.budget().generations())
                        ? gpuOrCpu(job)
                        : cpu(job, "the job is too small to repay starting a GPU");
        };
    }

    /** Loads the job into the fastest engine that steps it differently from the first. */
    static Loaded openSecond(Job job, Loaded first, Device allowed) {
        String reason = "to verify";
        if (first.engine() == Engine.REFERENCE) {
            return cpu(job, reason);
        }
        if (job.area() * job.budget().generations() <= QUICK_FOR_THE_REFERENCE) {
            return reference(job, reason);
        }
        if (first.device() instanceof Device.Gpu) {
            return cpu(job, reason);
        }
        try {
            return allowed instanceof Device.Auto ? gpu(job, FIRST_GPU, reason) : reference(job, reason);
        } catch (UnavailableException noGpu) {
            return reference(job, reason);
        }
    }

    static boolean isWorthAGpu(Job job, double generations) {
        return job.area() * (generations + SET_UP_GENERATIONS) >= WORTH_A_GPU;
    }

    private static Loaded gpuOrCpu(Job job) {
        try {
            return firstGpu(job);
        } catch (UnavailableException noGpu) {
            try {
                return cpu(job, String.valueOf(noGpu.getMessage()));
            } catch (UnavailableException noRoom) {
                throw new UnavailableException(
                        noRoom.getMessage() + ". The GPU is no help: " + noGpu.getMessage(), noRoom);
            }
        }
    }

    static Loaded firstGpu(Job job) {
        return gpu(job, FIRST_GPU, "the job is large enough for a GPU");
    }

    private static Loaded gpu(Job job, Device.Gpu device, String reason) {
        Gpu gpu = start(job, device);
        return Loaded.open(Engine.DENSE, device, reason, next -> new GpuStepper(gpu, next), job);
    }

    /** Starts CUDA and finds the compiler, or throws {@link UnavailableException}. */
    static Gpu start(Job job, Device.Gpu device) {
        return job.profile().get(Phase.STARTUP, () -> {
            Gpu gpu = Gpu.get(device.index());
            Nvrtc.get();
            return gpu;
        });
    }

    private static Loaded cpu(Job job, String reason) {
        return Loaded.open(Engine.DENSE, Device.CPU, reason, CpuStepper::new, job);
    }

    private static Loaded reference(Job job, String reason) {
        return Loaded.open(Engine.REFERENCE, Device.CPU, reason, ReferenceStepper::new, job);
    }
}
