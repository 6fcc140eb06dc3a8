package dev.lockstep.particles.engine;

import dev.lockstep.particles.SimulationOptions;
import dev.lockstep.particles.engine.cpu.CpuEngine;
import dev.lockstep.particles.engine.gpu.GpuEngine;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.host.HostMemory;

/** An engine, where it runs, and why. */
public record Choice(Engine engine, Device device, String reason) {
    /** Starting CUDA and compiling take about a second, in which one core does about this much plain work. */
    private static final double WORK_OF_A_START = 1e9;

    private static final double CONTACT_COST = 300;
    private static final double PART_COST = 3;

    /** Makes an empty engine for a run. */
    public static Choice of(Plan plan, SimulationOptions options) {
        if (options.device() instanceof Device.Gpu(int index)) {
            return onGpu(plan, options, index, "as asked");
        }
        if (options.device() instanceof Device.Cpu) {
            return onCpu(plan, options, "as asked");
        }
        double cost = 1
                + PART_COST * (plan.terms().size() + plan.walls().size())
                + (plan.spring().isPresent() ? CONTACT_COST : 0);
        // Threads help, but share one memory.
        double work = cost * plan.capacity() * (double) options.plannedSteps() / Math.sqrt(options.threads());
        if (work < WORK_OF_A_START && plan.bytes(options.layout()) < HostMemory.free()) {
            return onCpu(plan, options, "the job is too small to repay starting a GPU");
        }
        try {
            return onGpu(plan, options, 0, "the job is large enough to repay starting a GPU");
        } catch (UnavailableException e) {
            return onCpu(plan, options, String.valueOf(e.getMessage()));
        }
    }

    private static Choice onCpu(Plan plan, SimulationOptions options, String reason) {
        Engine engine = options.profile()
                .get(Profile.Phase.UPLOAD, () -> new CpuEngine(plan, options.layout(), options.threads()));
        return new Choice(engine, Device.CPU, reason);
    }

    private static Choice onGpu(Plan plan, SimulationOptions options, int index, String reason) {
        Gpu gpu = options.profile().get(Profile.Phase.STARTUP, () -> Gpu.get(index));
        Engine engine = options.profile().get(Profile.Phase.COMPILE, () -> new GpuEngine(gpu, plan, options.layout()));
        return new Choice(engine, new Device.Gpu(index), reason);
    }
}
