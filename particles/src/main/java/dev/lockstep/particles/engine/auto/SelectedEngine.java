package dev.lockstep.particles.engine.auto;

import dev.lockstep.particles.Layout;
import dev.lockstep.particles.engine.ParticleEngine;
import dev.lockstep.particles.engine.cpu.CpuParticleEngine;
import dev.lockstep.particles.engine.gpu.GpuParticleEngine;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.host.DeviceChoice;
import dev.lockstep.runtime.host.ExecutionOptions;
import dev.lockstep.runtime.host.HostMemory;

/** The engine that was chosen for a run, with its device and the reason for the choice. */
public record SelectedEngine(ParticleEngine engine, Device device, String reason) {
    /**
     * The work that repays starting a GPU. Starting CUDA and compiling take about a second, in which one core does
     * about this many plain particle updates.
     */
    private static final double GPU_STARTUP_WORK = 1e9;

    private static final double CONTACT_COST = 300;
    private static final double PART_COST = 3;

    /** Chooses a device for a run, and creates an empty engine on it. */
    public static SelectedEngine of(SimulationPlan plan, Layout layout, long plannedSteps, ExecutionOptions execution) {
        double cost = 1
                + PART_COST
                        * (plan.terms().size()
                                + plan.walls().size()
                                + (plan.dragModel().isPresent() ? 1 : 0))
                + (plan.spring().isPresent() ? CONTACT_COST * plan.substeps() : 0);
        // More threads help less than linearly, because they share the memory bandwidth.
        double work = cost * plan.capacity() * (double) plannedSteps / Math.sqrt(execution.threads());
        boolean worthAGpu = work >= GPU_STARTUP_WORK || plan.bytes(layout) >= HostMemory.free();
        var choice = new DeviceChoice(execution.device());
        Profile profile = execution.profile();
        ParticleEngine engine = choice.startGpu(worthAGpu, device -> onGpu(device, plan, layout, profile))
                .orElseGet(() -> profile.get(
                        Profile.Phase.UPLOAD, () -> new CpuParticleEngine(plan, layout, execution.threads())));
        return new SelectedEngine(engine, choice.device(), choice.reason());
    }

    private static ParticleEngine onGpu(Device.Gpu device, SimulationPlan plan, Layout layout, Profile profile) {
        Gpu gpu = profile.get(Profile.Phase.STARTUP, () -> Gpu.get(device.index()));
        profile.run(Profile.Phase.COMPILE, gpu::requireCompiler);
        return profile.get(Profile.Phase.COMPILE, () -> new GpuParticleEngine(gpu, plan, layout));
    }
}
