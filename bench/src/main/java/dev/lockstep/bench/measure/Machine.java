package dev.lockstep.bench.measure;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Nvrtc;
import dev.lockstep.runtime.host.VectorApi;
import java.util.HashMap;
import java.util.Map;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The hardware on which benchmarks run. Each ceiling is measured once, on first use, so all sections compare with the
 * same value.
 */
public final class Machine {
    private final Device device;
    private final int threads;
    private final Map<String, Double> ceilings = new HashMap<>();

    public Machine(Device device, int threads) {
        this.device = device;
        this.threads = threads;
    }

    /** The maximum number of CPU threads that a section may use. */
    public int threads() {
        return threads;
    }

    /** Whether a section may use a GPU, if there is one. */
    public boolean allowsGpu() {
        return !(device instanceof Device.Cpu);
    }

    /**
     * The GPU to measure.
     *
     * @throws UnavailableException if there is none, no compiler for it, or the CPU was asked for
     */
    public Gpu gpu() {
        Gpu gpu = switch (device) {
            case Device.Cpu _ -> throw new UnavailableException("only the CPU was asked for", Remedy.USE_GPU);
            case Device.Auto _ -> Gpu.get(0);
            case Device.Gpu(int index) -> Gpu.get(index);
        };
        Nvrtc.get();
        return gpu;
    }

    public String describeCpu() {
        return System.getProperty("os.arch") + ", " + threads + (threads == 1 ? " thread, " : " threads, ")
                + VectorApi.bits() + "-bit vectors";
    }

    /**
     * Describes the GPU in one line, or returns null if none is in use.
     *
     * @throws UnavailableException if a particular GPU was asked for and cannot be used
     */
    public @Nullable String describeGpu() {
        try {
            Gpu gpu = gpu();
            return gpu.name() + ", sm_" + gpu.architecture() + ", " + gpu.multiprocessors() + " multiprocessors, "
                    + gpu.clockMegahertz() + " MHz";
        } catch (UnavailableException e) {
            if (device instanceof Device.Gpu) {
                throw e;
            }
            return null;
        }
    }

    /** Three-input gates on 32-bit words that the GPU evaluates in a second. */
    public double lop3Rate() {
        return once("lop3", () -> Ceilings.lop3(gpu()));
    }

    /** Bytes read plus bytes written in a second, by a copy within the GPU's memory. */
    public double deviceBandwidth() {
        return once("device", () -> Ceilings.deviceCopy(gpu()));
    }

    /** Bytes read plus bytes written in a second, by a copy within the host's memory on all threads. */
    public double hostBandwidth() {
        return once("host", () -> Ceilings.hostCopy(threads));
    }

    private double once(String ceiling, DoubleSupplier measure) {
        return ceilings.computeIfAbsent(ceiling, _ -> measure.getAsDouble());
    }
}
