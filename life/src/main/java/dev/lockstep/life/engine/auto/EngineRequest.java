package dev.lockstep.life.engine.auto;

import dev.lockstep.life.Engine;
import dev.lockstep.life.engine.Job;
import dev.lockstep.runtime.Device;

/**
 * The engine and the device that the user asked for. Either may be {@code auto}.
 *
 * @param cpuIfGpuFails whether the run goes on on the CPU if the GPU fails, even where it is otherwise held to a device
 */
public record EngineRequest(Engine engine, Device device, boolean cpuIfGpuFails) {
    public EngineRequest(Engine engine, Device device) {
        this(engine, device, device instanceof Device.Auto);
    }

    /** The same, held to the device that was chosen for as long as that works. */
    public EngineRequest heldTo(Device chosen) {
        return new EngineRequest(engine, chosen, cpuIfGpuFails);
    }

    /** The GPU that was named, or else the first. */
    Device gpu() {
        return device instanceof Device.Gpu ? device : new Device.Gpu(0);
    }

    boolean allows(EngineChoice choice, Job job) {
        return (engine == Engine.AUTO || engine == choice.engine())
                && (device instanceof Device.Auto || device.equals(choice.device()))
                && choice.runs(job);
    }
}
