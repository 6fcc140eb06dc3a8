package dev.lockstep.particles.view;

import dev.lockstep.particles.Camera;
import dev.lockstep.particles.Collider;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.Range;
import dev.lockstep.particles.Vec3;
import dev.lockstep.particles.scene.SceneSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Estimates the region that a scene's particles will reach, and the ranges of their values, from particles that were
 * sampled in a preview run. It also fits a camera to that region.
 */
final class SceneBounds {
    /** The fraction of samples at each end of a range that is discarded as outliers. */
    private static final double OUTLIERS = 0.004;

    private final List<Particle> samples;

    /** The corners of the boxes that contain the particles. */
    private final List<Vec3> corners = new ArrayList<>();

    private final Vec3 middle;
    private final Vec3 size;

    SceneBounds(SceneSpec scene, List<Particle> samples) {
        this.samples = samples;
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

    private void addContainers(SceneSpec scene) {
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
        return range(samples, quantity);
    }

    static Range range(List<Particle> samples, ToDoubleFunction<Particle> quantity) {
        double[] values = samples.stream().mapToDouble(quantity).sorted().toArray();
        int outliers = (int) (OUTLIERS * values.length);
        return values.length == 0 ? Range.of(0) : bounded(values[outliers], values[values.length - 1 - outliers]);
    }

    private static Range bounded(double min, double max) {
        double far = 1e28;
        return Range.of(Math.clamp(min, -far, far), Math.clamp(max, -far, far));
    }

    Vec3 middle() {
        return middle;
    }

    /** Returns the length of the region's diagonal, or 1 if everything is at one point. */
    double diagonal() {
        return size.length() > 1e-20 ? size.length() : 1;
    }

    /** Returns a camera that shows the whole region in a frame with this ratio of width to height. */
    Camera fit(double aspect, double radius) {
        boolean flat = size.y() < 0.3 * Math.min(size.x(), size.z());
        var camera = new Camera(corners.isEmpty() ? 12 : 30, flat ? 32 : 14, 1, middle);
        ToDoubleFunction<Vec3> needed = point -> {
            double extent = Math.max(
                    (Math.abs(along(camera.right(), point)) + radius) / aspect,
                    Math.abs(along(camera.up(), point)) + radius);
            return 2.16 * Camera.focalLength() * extent - along(camera.forward(), point);
        };
        double distance = Math.max(
                diagonal() / 2,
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
