package dev.lockstep.life.engine.auto;

import dev.lockstep.life.Engine;
import dev.lockstep.life.engine.Job;
import dev.lockstep.runtime.Device;

/**
 * The engine and the device that the user asked for. Either may be {@code auto}.
 *
 * @param cpuIfGpuFails whether the run continues on the CPU if the GPU fails, even if it is otherwise held to one
 *     device
 */
public record EngineRequest(Engine engine, Device device, boolean cpuIfGpuFails) {
    public EngineRequest(Engine engine, Device device) {
        this(engine, device, device instanceof Device.Auto);
    }

    /** A copy that stays on the given device for as long as that device works. */
    public EngineRequest heldTo(Device chosen) {
        return new EngineRequest(engine, chosen, cpuIfGpuFails);
    }

    /** The GPU that was asked for, or else the first GPU. */
    Device gpu() {
        return device instanceof Device.Gpu ? device : new Device.Gpu(0);
    }

    boolean allows(EngineChoice choice, Job job) {
        return (engine == Engine.AUTO || engine == choice.engine())
                && (device instanceof Device.Auto || device.equals(choice.device()))
                && choice.runs(job);
    }
}
