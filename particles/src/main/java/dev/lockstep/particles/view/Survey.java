package dev.lockstep.particles.view;

import dev.lockstep.particles.BlowUpException;
import dev.lockstep.particles.Camera;
import dev.lockstep.particles.Collider;
import dev.lockstep.particles.Emitter;
import dev.lockstep.particles.Force;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.Range;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Simulation;
import dev.lockstep.particles.SimulationOptions;
import dev.lockstep.particles.Snapshot;
import dev.lockstep.particles.Vec3;
import dev.lockstep.particles.engine.Backstage;
import dev.lockstep.particles.engine.Engine;
import dev.lockstep.particles.physics.Population;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.runtime.Device;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Estimates the region that a scene's particles will reach, and the ranges of their values, from particles that were
 * sampled in a preview run. It also fits a camera to that region.
 */
final class Survey {
    private static final int PARTICLES = 400;
    private static final int LOOKS = 40;
    private static final int MOST_STEPS = 4000;

    /** The fraction of samples at each end of a range that is discarded as outliers. */
    private static final double STRAYS = 0.004;

    private final List<Particle> seen = new ArrayList<>();

    /** The corners of the boxes that contain the particles. */
    private final List<Vec3> corners = new ArrayList<>();

    private final Vec3 middle;
    private final Vec3 size;

    Survey(Simulation simulation) {
        Scene scene = simulation.scene();
        SimulationOptions options =
                SimulationOptions.DEFAULT.withDevice(Device.CPU).withThreads(1).withSeed(simulation.seed());
        long steps = horizon(scene, Backstage.get().plannedSteps(simulation));
        try (var first = Snapshot.of(sample(simulation));
                var probe = Simulation.of(thinned(scene), first, options)) {
            seen.addAll(first.particles());
            for (int look = 1; look <= LOOKS; look++) {
                // Looks are closer together at first, when bursts are young.
                probe.advance(Math.ceilDiv(steps * look * look, LOOKS * LOOKS) - probe.steps());
                seen.addAll(sample(probe));
            }
        } catch (BlowUpException _) {
            // What was seen until then will do. The run itself reports the cause.
        }
        addContainers(scene);
        Range x = extent(Vec3::preciseX);
        Range y = extent(Vec3::preciseY);
        Range z = extent(Vec3::preciseZ);
        middle = Vec3.of(
                x.preciseMin() / 2 + x.preciseMax() / 2,
                y.preciseMin() / 2 + y.preciseMax() / 2,
                z.preciseMin() / 2 + z.preciseMax() / 2);
        size = Vec3.of(
                x.preciseMax() - x.preciseMin(), y.preciseMax() - y.preciseMin(), z.preciseMax() - z.preciseMin());
    }

    /** As many steps as the emitters take to settle, or many if something holds the particles, and at least the planned. */
    private static long horizon(Scene scene, long planned) {
        boolean held = scene.forces().stream().anyMatch(Force.Attractor.class::isInstance)
                || scene.collisions().isPresent();
        double seconds = held ? MOST_STEPS * scene.dt() : 0;
        for (Emitter emitter : scene.emitters()) {
            Range life = emitter.attributes().get(Particle.LIFETIME);
            if (life != null && Double.isFinite(life.preciseMax())) {
                seconds = Math.max(seconds, emitter.start() + 3 * life.preciseMax());
            }
        }
        return Math.min(MOST_STEPS, Math.max(planned, (long) (seconds / scene.dt())));
    }

    private static Scene thinned(Scene scene) {
        double share = Math.min(1, PARTICLES / Math.max(1, Population.peak(scene)));
        Scene.Builder thin = Scene.builder().dt(scene.dt()).capacity(16 * PARTICLES);
        scene.preciseAttributes().forEach(thin::attribute);
        scene.emitters()
                .forEach(emitter -> thin.add(
                        emitter.withRate(emitter.rate() * share).withBurst((long) Math.ceil(emitter.burst() * share))));
        scene.forces().forEach(thin::add);
        scene.colliders().forEach(thin::add);
        scene.periodic().ifPresent(thin::periodic);
        return thin.build();
    }

    /** Particles from all over the range of ids. */
    private static List<Particle> sample(Simulation simulation) {
        Engine engine = Backstage.get().engine(simulation);
        Columns columns = Backstage.get().columns(simulation);
        int count = Math.min(PARTICLES, engine.count());
        var sample = new ArrayList<Particle>();
        double[] values = new double[columns.doubles()];
        for (int i = 0; i < count; i++) {
            var attributes = new LinkedHashMap<String, Double>();
            int slot = (int) ((long) i * (engine.count() - 1) / Math.max(1, count - 1));
            for (int column = 0; column < values.length; column++) {
                values[column] = Double.longBitsToDouble(engine.word(column, slot));
                if (column >= Columns.MOTION) {
                    attributes.put(columns.name(column), values[column]);
                }
            }
            sample.add(new Particle(
                    i, Vec3.of(values[0], values[1], values[2]), Vec3.of(values[3], values[4], values[5]), attributes));
        }
        return sample;
    }

    private void addContainers(Scene scene) {
        scene.periodic().ifPresent(box -> addBox(box.min(), box.max()));
        for (Collider collider : scene.colliders()) {
            if (collider instanceof Collider.Box box && box.inside()) {
                addBox(box.min(), box.max());
            }
        }
    }

    /** Adds the corners of a box, clamped so that they are not far from the particles. */
    private void addBox(Vec3 min, Vec3 max) {
        Range[] near = {
            range(p -> p.position().preciseX()),
            range(p -> p.position().preciseY()),
            range(p -> p.position().preciseZ())
        };
        double slack = 0;
        for (Range range : near) {
            slack = Math.max(slack, (range.preciseMax() - range.preciseMin()) / 4);
        }
        for (int i = 0; i < 8; i++) {
            corners.add(Vec3.of(
                    Math.clamp(
                            (i & 1) == 0 ? min.preciseX() : max.preciseX(),
                            near[0].preciseMin() - slack,
                            near[0].preciseMax() + slack),
                    Math.clamp(
                            (i & 2) == 0 ? min.preciseY() : max.preciseY(),
                            near[1].preciseMin() - slack,
                            near[1].preciseMax() + slack / 4),
                    Math.clamp(
                            (i & 4) == 0 ? min.preciseZ() : max.preciseZ(),
                            near[2].preciseMin() - slack,
                            near[2].preciseMax() + slack)));
        }
    }

    private Range extent(ToDoubleFunction<Vec3> axis) {
        Range bulk = range(particle -> axis.applyAsDouble(particle.position()));
        var ends = corners.stream().mapToDouble(axis).summaryStatistics();
        return bounded(Math.min(bulk.preciseMin(), ends.getMin()), Math.max(bulk.preciseMax(), ends.getMax()));
    }

    /** Returns the range of a quantity over the samples, without outliers. */
    Range range(ToDoubleFunction<Particle> quantity) {
        double[] values = seen.stream().mapToDouble(quantity).sorted().toArray();
        int strays = (int) (STRAYS * values.length);
        return values.length == 0 ? Range.of(0) : bounded(values[strays], values[values.length - 1 - strays]);
    }

    private static Range bounded(double min, double max) {
        double far = 1e28;
        return Range.of(Math.clamp(min, -far, far), Math.clamp(max, -far, far));
    }

    Vec3 middle() {
        return middle;
    }

    /** Returns the length of the region's diagonal, or 1 if everything is at one point. */
    double span() {
        return size.length() > 1e-20 ? size.length() : 1;
    }

    /** Returns a camera that shows the whole region in a frame with this ratio of width to height. */
    Camera fit(double aspect, double radius) {
        boolean flat = size.y() < 0.3 * Math.min(size.x(), size.z());
        var camera = new Camera(corners.isEmpty() ? 12 : 30, flat ? 32 : 14, 1, middle);
        ToDoubleFunction<Vec3> needed = point -> {
            double reach = Math.max(
                    (Math.abs(along(camera.right(), point)) + radius) / aspect,
                    Math.abs(along(camera.up(), point)) + radius);
            return 2.16 * Camera.focalLength() * reach - along(camera.forward(), point);
        };
        double distance = Math.max(
                span() / 2,
                range(particle -> needed.applyAsDouble(particle.position())).preciseMax());
        return camera.zoomed(1
                / Math.max(distance, corners.stream().mapToDouble(needed).max().orElse(0)));
    }

    private double along(Vec3 axis, Vec3 point) {
        return (point.preciseX() - middle.preciseX()) * axis.x()
                + (point.preciseY() - middle.preciseY()) * axis.y()
                + (point.preciseZ() - middle.preciseZ()) * axis.z();
    }
}
