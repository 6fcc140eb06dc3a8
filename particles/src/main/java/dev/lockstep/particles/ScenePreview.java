package dev.lockstep.particles;

import dev.lockstep.particles.scene.PopulationEstimate;
import dev.lockstep.particles.state.RunCounters;
import dev.lockstep.particles.view.ParticleExtent;
import dev.lockstep.particles.view.PreviewSamples;
import dev.lockstep.runtime.Device;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds out where a scene's particles will go, and how fast, hot and old they will get, so that a renderer can choose its
 * camera and colours in advance. It runs a few hundred of the particles on the CPU, without collisions between them.
 *
 * <p>Particles that fall or fly on without end would be a dot in a picture of their whole path. Only their
 * <em>opening</em>, which is the first seconds of their motion, is then framed.
 */
final class ScenePreview {
    private static final int PARTICLES = 400;
    private static final int SAMPLE_TIMES = 40;
    private static final int MAX_STEPS = 4000;

    private static final double OPENING_SECONDS = 2;

    /** A frame takes at least one step, so this many steps play for two seconds however long a step is. */
    private static final int MIN_OPENING_STEPS = 120;

    /**
     * The opening of a small group ends early, once its path is this many times as long as the group is wide. It still
     * lasts for half of the sample times, which is a quarter of the steps.
     */
    private static final double MAX_PATH_IN_WIDTHS = 10;

    /** Particles are confined if the second half of the preview enlarges their region by no more than this factor. */
    private static final double MAX_CONFINED_GROWTH = 1.25;

    /** The whole preview is framed if its region is at most this many times as large as that of the opening. */
    private static final double MAX_REGION_IN_OPENINGS = 2;

    /** The particles after some steps of a preview, and those of them that are not outliers. */
    private record Moment(long steps, List<Particle> all, List<Particle> bulk) {
        Moment(long steps, List<Particle> all) {
            this(steps, all, ParticleExtent.withoutOutliers(all));
        }
    }

    private ScenePreview() {}

    /** Returns particles that were sampled at many times in the simulation's future. The simulation is not changed. */
    static PreviewSamples samples(Simulation simulation) {
        Scene scene = simulation.scene();
        List<Particle> now = simulation.sample(PARTICLES);
        long steps = stepsToRun(simulation);
        List<Moment> whole = run(simulation, now, scene.emitters(), steps);
        List<Particle> all =
                whole.stream().flatMap(moment -> moment.all.stream()).toList();
        if (!isConfined(whole)) {
            long openingSteps = Math.min(steps, Math.max(MIN_OPENING_STEPS, (long) (OPENING_SECONDS / scene.dt())));
            List<Moment> opening = shortened(run(simulation, now, startingAtOnce(simulation, steps), openingSteps));
            if (diagonal(whole) > MAX_REGION_IN_OPENINGS * diagonal(opening) && diagonal(opening) > 0) {
                return new PreviewSamples(all, bulk(opening), opening.getLast().steps, true);
            }
        }
        return new PreviewSamples(all, bulk(whole), steps, false);
    }

    /** Runs some of a simulation's particles on from its present step, with these emitters in place of its own. */
    private static List<Moment> run(Simulation simulation, List<Particle> now, List<Emitter> emitters, long steps) {
        SimulationOptions options =
                SimulationOptions.DEFAULT.withDevice(Device.CPU).withThreads(1).withSeed(simulation.seed());
        Scene scene = thinned(simulation.scene(), emitters, steps);
        var moments = new ArrayList<Moment>();
        try (var initial = Snapshot.of(now);
                var preview = Simulation.atStep(simulation.steps(), scene, initial, options)) {
            moments.add(new Moment(0, List.copyOf(initial.particles())));
            for (int i = 1; i <= SAMPLE_TIMES; i++) {
                // Sample more often at first, while bursts are still expanding.
                long due = Math.ceilDiv(steps * i * i, SAMPLE_TIMES * SAMPLE_TIMES);
                preview.advance(due - moments.getLast().steps);
                moments.add(new Moment(due, preview.sample(PARTICLES)));
            }
        } catch (BlowUpException _) {
            // The samples so far are enough. The real run will report the cause.
        }
        return moments;
    }

    /** Returns whether particles are still alive at the end, in a region that has stopped growing. */
    private static boolean isConfined(List<Moment> moments) {
        Moment last = moments.getLast();
        List<Moment> firstHalf = moments.stream()
                .filter(moment -> 2 * moment.steps <= last.steps)
                .toList();
        return !last.all.isEmpty() && diagonal(moments) <= MAX_CONFINED_GROWTH * diagonal(firstHalf);
    }

    /** Drops the last moments of an opening while its path is too long for the particles to be told apart. */
    private static List<Moment> shortened(List<Moment> opening) {
        double width = opening.stream()
                .mapToDouble(moment -> ParticleExtent.diagonal(moment.bulk))
                .max()
                .orElse(0);
        int end = opening.size();
        while (width > 0
                && end > SAMPLE_TIMES / 2 + 1
                && diagonal(opening.subList(0, end)) > MAX_PATH_IN_WIDTHS * width) {
            end--;
        }
        return opening.subList(0, end);
    }

    private static List<Particle> bulk(List<Moment> moments) {
        return moments.stream().flatMap(moment -> moment.bulk.stream()).toList();
    }

    private static double diagonal(List<Moment> moments) {
        return ParticleExtent.diagonal(bulk(moments));
    }

    /** Returns the emitters, with those that are due within some steps starting now, so that the opening shows each. */
    private static List<Emitter> startingAtOnce(Simulation simulation, long steps) {
        double dt = simulation.scene().dt();
        double next = (simulation.steps() + 1.0) * dt;
        double end = (double) (simulation.steps() + steps) * dt;
        return simulation.scene().emitters().stream()
                .map(emitter -> emitter.start() > next && emitter.start() < end
                        ? emitter.withTimes(next, emitter.stop())
                        : emitter)
                .toList();
    }

    /**
     * Returns the length of the preview. It covers the planned steps and the time that the emitters take to reach a steady
     * state, and is as long as allowed if an attractor or collisions keep the particles together.
     */
    private static long stepsToRun(Simulation simulation) {
        Scene scene = simulation.scene();
        boolean held = scene.forces().stream().anyMatch(Force.Attractor.class::isInstance)
                || scene.collisions().isPresent();
        double seconds = held ? MAX_STEPS * scene.dt() : 0;
        for (Emitter emitter : scene.emitters()) {
            Range life = emitter.attributes().get(Particle.LIFETIME);
            if (life != null && Double.isFinite(life.preciseMax())) {
                double wait = Math.max(0, emitter.start() - simulation.time().doubleValue());
                seconds = Math.max(seconds, wait + 3 * life.preciseMax());
            }
        }
        long steps = Math.min(MAX_STEPS, Math.max(simulation.options().plannedSteps, (long) (seconds / scene.dt())));
        return Math.min(steps, RunCounters.MAX_STEPS - simulation.steps());
    }

    /** Returns the scene for a run of some steps, with these emitters, fewer births and no collisions. */
    private static Scene thinned(Scene scene, List<Emitter> emitters, long steps) {
        double fraction = Math.min(1, PARTICLES / Math.max(1, PopulationEstimate.peak(scene.spec(), steps)));
        Scene.Builder thin = Scene.builder().dt(scene.dt()).capacity(16 * PARTICLES);
        scene.preciseAttributes().forEach(thin::attribute);
        emitters.forEach(emitter -> thin.add(
                emitter.withRate(emitter.rate() * fraction).withBurst((long) Math.ceil(emitter.burst() * fraction))));
        scene.forces().forEach(thin::add);
        scene.colliders().forEach(thin::add);
        scene.periodic().ifPresent(thin::periodic);
        return thin.build();
    }
}
