package dev.lockstep.particles;

import dev.lockstep.particles.physics.Population;
import dev.lockstep.particles.state.Attributes;
import dev.lockstep.particles.state.Floats;
import dev.lockstep.particles.toml.SceneReader;
import dev.lockstep.particles.toml.SceneWriter;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Describes what is simulated: the emitters, forces and colliders, and the time step. It is immutable. */
public final class Scene {
    /** The most emitters, forces or colliders, each. All are compiled into one kernel. */
    private static final int MAX_PARTS = 256;

    private final Builder parts;

    private Scene(Builder parts) {
        this.parts = parts;
    }

    /** An empty scene, with a time step of 0.01. */
    public static Builder builder() {
        return new Builder();
    }

    /** As {@link #read(Path, Charset)}, in UTF-8. */
    public static Scene read(Path file) throws IOException {
        return read(file, StandardCharsets.UTF_8);
    }

    /**
     * Reads a TOML scene. The message of a failure names the file, line and cause.
     *
     * @param encoding that of the file, unless it has a byte-order mark
     */
    public static Scene read(Path file, Charset encoding) throws IOException {
        return SceneReader.read(file, encoding);
    }

    /** The names that {@link #builtIn} knows. */
    public static List<String> builtInNames() {
        return List.of("fountain", "fireworks", "orbits", "ball-pit");
    }

    /** One of the scenes that come with Lockstep. */
    public static Scene builtIn(String name) {
        Require.that(builtInNames().contains(name), "a built-in scene", "one of " + builtInNames(), name);
        return SceneReader.builtIn(name);
    }

    /** The scene as text that {@link #read} turns back into the same scene. */
    public String toToml() {
        return SceneWriter.text(this);
    }

    /** A builder that starts with all of this scene. */
    public Builder toBuilder() {
        return parts.copy();
    }

    public double dt() {
        return parts.dt;
    }

    /** The most particles that may live at once, if that was set. */
    public OptionalLong capacity() {
        return parts.capacity == null ? OptionalLong.empty() : OptionalLong.of(parts.capacity);
    }

    /** The declared attributes, each with the value that a particle has unless it is given another. */
    public Map<String, Double> preciseAttributes() {
        return Collections.unmodifiableMap(parts.attributes);
    }

    /** The nearest floats to the {@link #preciseAttributes}. */
    public Map<String, Float> attributes() {
        return Floats.narrow(parts.attributes);
    }

    public List<Emitter> emitters() {
        return List.copyOf(parts.emitters);
    }

    public List<Force> forces() {
        return List.copyOf(parts.forces);
    }

    public List<Collider> colliders() {
        return List.copyOf(parts.colliders);
    }

    public Optional<PeriodicBox> periodic() {
        return Optional.ofNullable(parts.periodic);
    }

    public Optional<Collisions> collisions() {
        return Optional.ofNullable(parts.collisions);
    }

    /**
     * This scene with its emitters scaled so that about so many of their particles live at once. Colliding particles keep
     * their total volume, and the time step follows their radius, which keeps them as hard.
     */
    public Scene withCount(long count) {
        Require.that(count > 0, "count", "above 0", count);
        double now = Population.peak(this);
        if (now == 0) {
            throw new SceneException("a count scales a scene's emitters, and this scene emits nothing");
        }
        double factor = count / now;
        Builder scaled = toBuilder();
        scaled.emitters.clear();
        double bursts = 0;
        for (Emitter emitter : parts.emitters) {
            // Rounding the running total keeps the sum of the bursts exact.
            long before = Math.round(bursts * factor);
            bursts += (double) emitter.burst();
            scaled.add(emitter.withRate(emitter.rate() * factor).withBurst(Math.round(bursts * factor) - before));
        }
        // A capacity that never held the emitters back must not start to.
        scaled.capacity = Population.limited(this) ? Long.valueOf(count) : null;
        collisions().ifPresent(balls -> {
            double shrink = StrictMath.cbrt(factor);
            scaled.collisions(
                    new Collisions((float) (balls.radius() / shrink), balls.restitution(), balls.contactSteps()));
            scaled.dt(dt() / Math.max(1, shrink));
        });
        return scaled.build();
    }

    /** Collects the parts of a scene. Each method throws a {@link SceneException} for a value that cannot be run. */
    public static final class Builder {
        private double dt = 0.01;
        private @Nullable Long capacity;
        private @Nullable PeriodicBox periodic;
        private @Nullable Collisions collisions;
        private final Map<String, Double> attributes = new LinkedHashMap<>();
        private final List<Emitter> emitters = new ArrayList<>();
        private final List<Force> forces = new ArrayList<>();
        private final List<Collider> colliders = new ArrayList<>();

        private Builder() {}

        private Builder copy() {
            var copy = new Builder();
            copy.dt = dt;
            copy.capacity = capacity;
            copy.periodic = periodic;
            copy.collisions = collisions;
            copy.attributes.putAll(attributes);
            copy.emitters.addAll(emitters);
            copy.forces.addAll(forces);
            copy.colliders.addAll(colliders);
            return copy;
        }

        /** Sets the time step, in seconds. */
        public Builder dt(double seconds) {
            Require.positive("dt", seconds);
            dt = seconds;
            return this;
        }

        /** Sets the most particles that may live at once. Births beyond it are dropped, and counted. With none, room grows as needed. */
        public Builder capacity(long particles) {
            Require.that(particles > 0, "capacity", "above 0", particles);
            capacity = particles;
            return this;
        }

        /** Gives every particle an attribute, with a value for those that get no other. */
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

        /** Makes this the only gravity. */
        public Builder gravity(Vec3 acceleration) {
            int first = (int) forces.stream()
                    .takeWhile(force -> !(force instanceof Force.Gravity))
                    .count();
            forces.removeIf(Force.Gravity.class::isInstance);
            // A force's place keys its random numbers, so the others keep theirs where they can.
            forces.add(first, new Force.Gravity(acceleration));
            return this;
        }

        public Builder periodic(PeriodicBox bounds) {
            periodic = bounds;
            return this;
        }

        public Builder collisions(Collisions balls) {
            collisions = balls;
            return this;
        }

        private <T> Builder append(List<T> list, T part, String kind) {
            if (list.size() >= MAX_PARTS) {
                throw new SceneException("a scene may have at most " + MAX_PARTS + " " + kind);
            }
            list.add(part);
            return this;
        }

        public Scene build() {
            return new Scene(copy());
        }
    }
}
