package dev.lockstep.cli.particles;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.Json;
import dev.lockstep.particles.Layout;
import dev.lockstep.particles.Simulation;
import dev.lockstep.runtime.host.HostMemory;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Locale;

/** Formats what {@code particles run} prints, as text or as JSON. */
record ParticleRunReport(Simulation simulation, Layout layout, BigInteger seed) {
    String heading() {
        return String.format(
                Locale.ROOT,
                "%s (%s), layout %s, room for %,d particles in %s, seed %d",
                simulation.device(),
                simulation.reason(),
                layout,
                simulation.capacity(),
                HostMemory.describe(simulation.bytes()),
                seed);
    }

    String text() {
        return String.format(
                Locale.ROOT,
                "step %,d  time %s  alive %,d%s  digest %016x  %.3f s",
                simulation.steps(),
                simulation.time().toPlainString(),
                simulation.alive(),
                simulation.dropped() == 0 ? "" : String.format(Locale.ROOT, "  dropped %,d", simulation.dropped()),
                simulation.digest(),
                seconds());
    }

    Json json() {
        return new Json()
                .put("steps", simulation.steps())
                .put("time", simulation.time().doubleValue())
                .put("alive", simulation.alive())
                .put("capacity", simulation.capacity())
                .put("dropped", simulation.dropped())
                .put("digest", HexFormat.of().toHexDigits(simulation.digest()))
                .put("seed", seed)
                .put("layout", layout.toString())
                .put("memory_bytes", simulation.bytes())
                .put("device", simulation.device().toString())
                .put("seconds", seconds());
    }

    void warnOfDrops(Console console) {
        if (simulation.dropped() > 0) {
            console.warn(simulation.dropped() + " births were dropped at the capacity of " + simulation.capacity()
                    + " particles: raise capacity in the scene");
        }
    }

    private double seconds() {
        return simulation.steppingTime().toNanos() / 1e9;
    }
}
