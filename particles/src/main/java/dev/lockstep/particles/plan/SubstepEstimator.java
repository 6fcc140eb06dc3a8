package dev.lockstep.particles.plan;

import dev.lockstep.particles.Collider;
import dev.lockstep.particles.Collisions;
import dev.lockstep.particles.physics.ContactSpring;
import dev.lockstep.particles.scene.SceneSpec;
import dev.lockstep.particles.state.Vec;
import java.util.ArrayList;

/**
 * Chooses how many substeps make balls hard enough to bear their own weight. The stiffness of a contact is limited by
 * the time step, so where a pile would crush its lowest balls, each step is split into substeps.
 */
final class SubstepEstimator {
    /** The maximum fraction of a diameter by which the lowest ball of a column may overlap the next. */
    private static final double MAX_OVERLAP = 0.05;

    private static final int MAX_SUBSTEPS = 256;

    /** Where the colliders form no container, a heap is assumed to be a cube of at most this many layers. */
    private static final int MAX_HEAP = 16;

    private SubstepEstimator() {}

    /**
     * Returns the substeps per step that {@code count} balls need. Balls that the scene explicitly makes softer get no
     * substeps.
     */
    static int substeps(SceneSpec scene, Vec gravity, double count) {
        Collisions balls = scene.collisions().orElse(null);
        if (balls == null
                || scene.colliders().isEmpty()
                || gravity.square() == 0
                || !balls.equals(new Collisions(balls.radius(), balls.restitution()))) {
            return 1;
        }
        double diameter = 2.0 * balls.radius();
        double above = Math.min(count - 1, layers(scene, gravity.unit(), count, diameter));
        double overlap = above
                * gravity.length()
                * scene.dt()
                / (0.5 * ContactSpring.of(balls, scene.dt(), false).stiffness());
        return (int) Math.clamp(Math.ceil(Math.sqrt(overlap / (MAX_OVERLAP * diameter))), 1, MAX_SUBSTEPS);
    }

    /** Estimates how many layers of balls rest on the lowest one, in the container that piles them highest. */
    private static double layers(SceneSpec scene, Vec down, double count, double diameter) {
        var sizes = new ArrayList<Vec>();
        scene.periodic().ifPresent(box -> sizes.add(Vec.of(box.max()).minus(Vec.of(box.min()))));
        for (Collider collider : scene.colliders()) {
            if (collider instanceof Collider.Box box && box.inside()) {
                sizes.add(Vec.of(box.max()).minus(Vec.of(box.min())));
            } else if (collider instanceof Collider.Sphere sphere && sphere.inside()) {
                sizes.add(new Vec(1, 1, 1).times(sphere.preciseRadius()));
            }
        }
        double heap = scene.colliders().size() > 1 ? Math.min(MAX_HEAP, StrictMath.cbrt(count)) : 1;
        return sizes.stream()
                .mapToDouble(size -> {
                    double height = new Vec(size.x() * down.x(), size.y() * down.y(), size.z() * down.z()).size();
                    double floor = size.x() * size.y() * size.z() / height;
                    return Math.max(1, Math.min(2 * height / diameter, count * diameter * diameter / floor));
                })
                .max()
                .orElse(heap);
    }
}
