package dev.lockstep.particles;

import dev.lockstep.io.TextInput;
import dev.lockstep.particles.scene.SceneSpec;
import dev.lockstep.particles.toml.SceneReader;
import dev.lockstep.particles.toml.SceneWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Describes what is simulated: the emitters, forces and colliders, and the time step. It is immutable. */
public final class Scene {
    private final SceneSpec spec;

    Scene(SceneSpec spec) {
        this.spec = spec;
    }

    /** Returns a builder for an empty scene with a time step of 0.01. */
    public static Builder builder() {
        return new Builder(SceneSpec.EMPTY);
    }

    /** Reads a UTF-8 file, as {@link #read(Path, Charset)} does. */
    public static Scene read(Path file) throws IOException {
        return read(file, StandardCharsets.UTF_8);
    }

    /**
     * Reads a scene from a TOML file. An error's message names the file, line and cause.
     *
     * @param encoding the file's encoding, unless it has a byte-order mark
     */
    public static Scene read(Path file, Charset encoding) throws IOException {
        return new Scene(SceneReader.read(file, encoding));
    }

    /**
     * Reads a scene from a stream of TOML, and leaves the stream open. The text is UTF-8 unless it has a byte-order mark.
     *
     * @param name what error messages call the scene
     */
    public static Scene read(InputStream stream, String name) throws IOException {
        try (var input = TextInput.of(stream, name)) {
            return new Scene(SceneReader.read(input, name));
        }
    }

    /** Returns the names that {@link #builtIn} accepts. */
    public static List<String> builtInNames() {
        return List.of("fountain", "fireworks", "orbits", "ball-pit");
    }

    /** Returns one of the scenes that come with Lockstep. */
    public static Scene builtIn(String name) {
        SceneChecks.that(builtInNames().contains(name), "a built-in scene", "one of " + builtInNames(), name);
        return new Scene(SceneReader.builtIn(name));
    }

    /**
     * Returns the scene that a user means by a name: the TOML file of that name if there is one, and otherwise the
     * built-in scene.
     *
     * @param encoding the file's encoding, unless it has a byte-order mark
     */
    public static Scene named(String name, Charset encoding) throws IOException {
        return SimulationSource.Kind.of(name) == SimulationSource.Kind.BUILT_IN
                ? builtIn(name)
                : read(Path.of(name), encoding);
    }

    /** Returns a scene with Earth's gravity and nothing else, for particles that are supplied separately. */
    public static Scene freeFall() {
        return builder().add(Force.Gravity.EARTH).build();
    }

    /** Returns a scene in which {@code count} particles burst from a unit sphere, and fall under Earth's gravity. */
    public static Scene cloud(long count) {
        return freeFall().toBuilder()
                .add(Emitter.of(new Shape.Sphere(1)).withSpeed(Range.of(0, 1)).withBurst(count))
                .build();
    }

    /** Returns the scene as TOML text, which {@link #read} turns back into the same scene. */
    public String toToml() {
        return SceneWriter.text(spec);
    }

    /** Returns a builder that starts with the whole of this scene. */
    public Builder toBuilder() {
        return new Builder(spec);
    }

    /** Returns the time step in seconds. */
    public double dt() {
        return spec.dt();
    }

    /** Returns the maximum number of particles that may be alive at once, if the scene sets one. */
    public OptionalLong capacity() {
        return spec.capacity();
    }

    /** Returns the declared attributes, each with the value that a particle has unless it is given another. */
    public Map<String, Double> preciseAttributes() {
        return spec.attributes();
    }

    /** Returns the {@link #preciseAttributes}, each rounded to a float. */
    public Map<String, Float> attributes() {
        return Floats.narrow(spec.attributes());
    }

    public List<Emitter> emitters() {
        return spec.emitters();
    }

    public List<Force> forces() {
        return spec.forces();
    }

    public List<Collider> colliders() {
        return spec.colliders();
    }

    public Optional<PeriodicBox> periodic() {
        return spec.periodic();
    }

    public Optional<Collisions> collisions() {
        return spec.collisions();
    }

    /**
     * Returns this scene with its emitters scaled so that about {@code count} of their particles are alive at once.
     * Colliding particles keep their total volume, and the time step shrinks with their radius, which keeps them as hard.
     */
    public Scene withCount(long count) {
        SceneChecks.that(count > 0, "count", "above 0", count);
        return new Scene(spec.withCount(count));
    }

    /** Returns this scene with another time step, in seconds. */
    public Scene withDt(double seconds) {
        return toBuilder().dt(seconds).build();
    }

    /** Returns this scene with all its gravity replaced by one acceleration. */
    public Scene withGravity(Vec3 acceleration) {
        return toBuilder().gravity(acceleration).build();
    }

    SceneSpec spec() {
        return spec;
    }

    /** Collects the parts of a scene. Each method throws a {@link SceneException} for a value that cannot be run. */
    public static final class Builder {
        private final SceneSpec.Builder spec;

        private Builder(SceneSpec start) {
            spec = start.toBuilder();
        }

        /** Sets the time step, in seconds. */
        public Builder dt(double seconds) {
            spec.dt(seconds);
            return this;
        }

        /** Sets the maximum number of particles that may be alive at once. Births beyond it are dropped and counted. Without a capacity, the simulation grows as needed. */
        public Builder capacity(long particles) {
            spec.capacity(particles);
            return this;
        }

        /** Gives every particle an attribute, with a default value for those that get no other. */
        public Builder attribute(String name, double value) {
            spec.attribute(name, value);
            return this;
        }

        public Builder add(Emitter emitter) {
            spec.add(emitter);
            return this;
        }

        public Builder add(Force force) {
            spec.add(force);
            return this;
        }

        public Builder add(Collider collider) {
            spec.add(collider);
            return this;
        }

        /** Replaces all gravity in the scene with this acceleration. */
        public Builder gravity(Vec3 acceleration) {
            spec.gravity(acceleration);
            return this;
        }

        /** Gives the scene periodic boundaries. */
        public Builder periodic(PeriodicBox box) {
            spec.periodic(box);
            return this;
        }

        /** Makes the particles collide with each other. */
        public Builder collisions(Collisions balls) {
            spec.collisions(balls);
            return this;
        }

        public Scene build() {
            return new Scene(spec.build());
        }
    }
}
