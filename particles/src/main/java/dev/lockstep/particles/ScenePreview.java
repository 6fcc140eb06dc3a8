package dev.lockstep.particles;

import dev.lockstep.particles.scene.PopulationEstimate;
import dev.lockstep.runtime.Device;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds out where a scene's particles will go, and how fast, hot and old they will get, so that a renderer can choose its
 * camera and colours in advance. It runs a few hundred of the particles on the CPU, without collisions between them.
 */
final class ScenePreview {
    private static final int PARTICLES = 400;
    private static final int SAMPLE_TIMES = 40;
    private static final int MAX_STEPS = 4000;

    private ScenePreview() {}

    /** Returns particles that were sampled at many times in the simulation's future. The simulation is not changed. */
    static List<Particle> samples(Simulation simulation) {
        Scene scene = simulation.scene();
        SimulationOptions options =
                SimulationOptions.DEFAULT.withDevice(Device.CPU).withThreads(1).withSeed(simulation.seed());
        long steps = stepsToRun(scene, simulation.options().plannedSteps);
        var samples = new ArrayList<Particle>();
        try (var initial = Snapshot.of(simulation.sample(PARTICLES));
                var preview = Simulation.of(thinned(scene), initial, options)) {
            samples.addAll(initial.particles());
            for (int i = 1; i <= SAMPLE_TIMES; i++) {
                // Sample more often at first, while bursts are still expanding.
                preview.advance(Math.ceilDiv(steps * i * i, SAMPLE_TIMES * SAMPLE_TIMES) - preview.steps());
                samples.addAll(preview.sample(PARTICLES));
            }
        } catch (BlowUpException _) {
            // The samples so far are enough. The real run will report the cause.
        }
        return samples;
    }

    /**
     * Returns the length of the preview. It covers the planned steps and the time that the emitters take to reach a steady
     * state, and is as long as allowed if an attractor or collisions keep the particles together.
     */
    private static long stepsToRun(Scene scene, long planned) {
        boolean held = scene.forces().stream().anyMatch(Force.Attractor.class::isInstance)
                || scene.collisions().isPresent();
        double seconds = held ? MAX_STEPS * scene.dt() : 0;
        for (Emitter emitter : scene.emitters()) {
            Range life = emitter.attributes().get(Particle.LIFETIME);
            if (life != null && Double.isFinite(life.preciseMax())) {
                seconds = Math.max(seconds, emitter.start() + 3 * life.preciseMax());
            }
        }
        return Math.min(MAX_STEPS, Math.max(planned, (long) (seconds / scene.dt())));
    }

    /** Returns the scene with fewer births and no collisions. */
    private static Scene thinned(Scene scene) {
        double fraction = Math.min(1, PARTICLES / Math.max(1, PopulationEstimate.peak(scene.spec())));
        Scene.Builder thin = Scene.builder().dt(scene.dt()).capacity(16 * PARTICLES);
        scene.preciseAttributes().forEach(thin::attribute);
        scene.emitters()
                .forEach(emitter -> thin.add(emitter.withRate(emitter.rate() * fraction)
                        .withBurst((long) Math.ceil(emitter.burst() * fraction))));
        scene.forces().forEach(thin::add);
        scene.colliders().forEach(thin::add);
        scene.periodic().ifPresent(thin::periodic);
        return thin.build();
    }
}
