package dev.lockstep.life.pilot;

import dev.lockstep.life.Engine;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Device;

/** The engine and the device that the user asked for. Either may be {@code auto}. */
public record Wish(Engine engine, Device device) {
    /** The GPU that was named, or else the first. */
    Device gpu() {
        return device instanceof Device.Gpu ? device : new Device.Gpu(0);
    }

    boolean allows(Choice choice, Topology grid) {
        return (engine == Engine.AUTO || engine == choice.engine())
                && (device instanceof Device.Auto || device.equals(choice.device()))
                && choice.runs(grid);
    }
}
