package dev.lockstep.particles.scene;

import dev.lockstep.particles.Attributes;
import dev.lockstep.particles.Collider;
import dev.lockstep.particles.Collisions;
import dev.lockstep.particles.Emitter;
import dev.lockstep.particles.Force;
import dev.lockstep.particles.PeriodicBox;
import dev.lockstep.particles.SceneException;
import dev.lockstep.particles.Vec3;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The contents of a scene as a plain value. The public {@code Scene} wraps one and adds reading and writing, so the inner
 * packages work with this record instead. {@code Scene} documents each part.
 */
public record SceneSpec(
        double dt,
        OptionalLong capacity,
        Map<String, Double> attributes,
        List<Emitter> emitters,
        List<Force> forces,
        List<Collider> colliders,
        Optional<PeriodicBox> periodic,
        Optional<Collisions> collisions) {
    /** A scene with nothing in it, and the default time step. */
    public static final SceneSpec EMPTY = new SceneSpec(
            0.01, OptionalLong.empty(), Map.of(), List.of(), List.of(), List.of(), Optional.empty(), Optional.empty());

    /** The maximum number of emitters, of forces and of colliders. All of them are compiled into one kernel. */
    private static final int MAX_PARTS = 256;

    public SceneSpec {
        attributes = Collections.unmodifiableMap(new LinkedHashMap<>(attributes));
        emitters = List.copyOf(emitters);
        forces = List.copyOf(forces);
        colliders = List.copyOf(colliders);
    }

    public Builder toBuilder() {
        return new Builder(this);
    }

    /** Returns this scene with its emitters scaled so that about {@code count} particles are alive at once. */
    public SceneSpec withCount(long count) {
        double peak = PopulationEstimate.peak(this);
        if (peak == 0) {
            throw new SceneException("a count scales a scene's emitters, and this scene emits nothing");
        }
        double factor = count / peak;
        Builder scaled = toBuilder();
        scaled.emitters.clear();
        double bursts = 0;
        for (Emitter emitter : emitters) {
            // Rounding the running total keeps the sum of the bursts exact.
            long before = Math.round(bursts * factor);
            bursts += (double) emitter.burst();
            scaled.add(emitter.withRate(emitter.rate() * factor).withBurst(Math.round(bursts * factor) - before));
        }
        // A capacity that did not limit the emitters before must not start to limit them now.
        scaled.capacity = PopulationEstimate.limited(this) ? OptionalLong.of(count) : OptionalLong.empty();
        collisions.ifPresent(balls -> {
            double shrink = StrictMath.cbrt(factor);
            scaled.collisions(
                    new Collisions((float) (balls.radius() / shrink), balls.restitution(), balls.contactSteps()));
            scaled.dt(dt / Math.max(1, shrink));
        });
        return scaled.build();
    }

    /** Collects and validates the parts of a scene, for {@code Scene.Builder} and the scene reader. */
    public static final class Builder {
        private double dt;
        private OptionalLong capacity;
        private final Map<String, Double> attributes;
        private final List<Emitter> emitters;
        private final List<Force> forces;
        private final List<Collider> colliders;
        private Optional<PeriodicBox> periodic;
        private Optional<Collisions> collisions;

        private Builder(SceneSpec start) {
            dt = start.dt;
            capacity = start.capacity;
            attributes = new LinkedHashMap<>(start.attributes);
            emitters = new ArrayList<>(start.emitters);
            forces = new ArrayList<>(start.forces);
            colliders = new ArrayList<>(start.colliders);
            periodic = start.periodic;
            collisions = start.collisions;
        }

        public Builder dt(double seconds) {
            if (!((float) seconds > 0 && Float.isFinite((float) seconds))) {
                throw new SceneException("dt must be finite and above 0, not " + seconds);
            }
            dt = seconds;
            return this;
        }

        public Builder capacity(long particles) {
            if (particles <= 0) {
                throw new SceneException("capacity must be above 0, not " + particles);
            }
            capacity = OptionalLong.of(particles);
            return this;
        }

        public Builder attribute(String name, double value) {
            Attributes.check(name, value);
            attributes.put(name, value);
            return this;
        }

        public Builder add(Emitter emitter) {
            return append(emitters, emitter, "emitters");
        }

        public Builder add(Force force) {
            return append(forces, force, "forces");
        }

        public Builder add(Collider collider) {
            return append(colliders, collider, "colliders");
        }

        public Builder gravity(Vec3 acceleration) {
            int first = (int) forces.stream()
                    .takeWhile(force -> !(force instanceof Force.Gravity))
                    .count();
            forces.removeIf(Force.Gravity.class::isInstance);
            // A force's index keys its random numbers, so the other forces keep their indexes where they can.
            forces.add(first, new Force.Gravity(acceleration));
            return this;
        }

        public Builder periodic(PeriodicBox box) {
            periodic = Optional.of(box);
            return this;
        }

        public Builder collisions(Collisions balls) {
            collisions = Optional.of(balls);
            return this;
        }

        private <T> Builder append(List<T> list, T part, String kind) {
            if (list.size() >= MAX_PARTS) {
                throw new SceneException("a scene may have at most " + MAX_PARTS + " " + kind);
            }
            list.add(part);
            return this;
        }

        public SceneSpec build() {
            return new SceneSpec(dt, capacity, attributes, emitters, forces, colliders, periodic, collisions);
        }
    }
}
