package dev.lockstep.bench.particles;

import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.bench.measure.Stopwatch;
import dev.lockstep.particles.Collisions;
import dev.lockstep.particles.Emitter;
import dev.lockstep.particles.Force;
import dev.lockstep.particles.PeriodicBox;
import dev.lockstep.particles.Range;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Shape;
import dev.lockstep.particles.Simulation;
import dev.lockstep.particles.SimulationOptions;
import dev.lockstep.particles.Vec3;
import dev.lockstep.runtime.host.HostMemory;
import java.util.Locale;
import java.util.LongSummaryStatistics;

/**
 * Builds and times the benchmark's scenes. Times are measured on the host, so they include each launch and the wait for
 * its result.
 */
final class Workloads {
    private Workloads() {}

    /**
     * Returns the updates per second for a cloud under gravity that is advanced by {@code steps} steps in each call.
     */
    static double falling(int count, int steps, SimulationOptions options) {
        Scene scene = Scene.builder()
                .add(Force.Gravity.EARTH)
                .add(Emitter.of(new Shape.Sphere(100))
                        .withSpeed(Range.of(0, 10))
                        .withBurst(count))
                .build();
        try (var simulation = Simulation.of(scene, options)) {
            simulation.advance(1);
            return (double) count * steps / Stopwatch.onCpu(() -> simulation.advance(steps));
        }
    }

    /**
     * Returns a gas of balls that fill a fraction of a periodic box. They start at random positions, so neighbours in
     * space are not neighbours in memory, as in any long run.
     */
    static Scene gas(int count, double filled) {
        double side = Math.cbrt(count * Math.PI / 6 / filled);
        Vec3 corner = Vec3.of(side / 2, side / 2, side / 2);
        return Scene.builder()
                .add(Emitter.of(new Shape.Box(Vec3.of(side, side, side)))
                        .withSpeed(Range.of(1))
                        .withBurst(count))
                .periodic(new PeriodicBox(Vec3.of(-side / 2, -side / 2, -side / 2), corner))
                .collisions(new Collisions(0.5f, filled > 0.5 ? 0.5f : 1))
                .build();
    }

    /** Measures a scene's rate after it has taken {@code before} steps to warm up. */
    static RateRow steady(String name, Scene scene, int before, int steps, SimulationOptions options) {
        try (var simulation = Simulation.of(scene, options)) {
            simulation.advance(before);
            var alive = new LongSummaryStatistics();
            double seconds =
                    Stopwatch.onCpu(() -> alive.accept(simulation.alive()), () -> simulation.advance(steps)) / steps;
            return RateRow.of(name, alive.getAverage() / seconds, ParticlesBenchmark.UPDATES)
                    .withNote(String.format(
                            Locale.ROOT,
                            "%.0f particles in %s, %.3f ms a step",
                            alive.getAverage(),
                            HostMemory.describe(simulation.bytes()),
                            seconds * 1e3));
        }
    }
}
