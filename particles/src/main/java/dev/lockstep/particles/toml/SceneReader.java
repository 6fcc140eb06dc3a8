package dev.lockstep.particles.toml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.TextInput;
import dev.lockstep.particles.Attributes;
import dev.lockstep.particles.Collider;
import dev.lockstep.particles.Collisions;
import dev.lockstep.particles.Emitter;
import dev.lockstep.particles.Force;
import dev.lockstep.particles.PeriodicBox;
import dev.lockstep.particles.Range;
import dev.lockstep.particles.Shape;
import dev.lockstep.particles.Vec3;
import dev.lockstep.particles.scene.SceneSpec;
import dev.lockstep.particles.state.RecordFields;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.tomlj.Toml;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;

/** Reads a scene from TOML. The keys of a force, collider or shape are the fields of its record. */
public final class SceneReader {
    /**
     * The maximum length of a scene in characters. The maximum number of emitters, each with the maximum number of
     * attributes, takes under half of this.
     */
    public static final int MAX_LENGTH = 1 << 23;

    static final int VERSION = 1;

    private static final Vec3 UP = new Vec3(0, 1, 0);
    private static final float RESTITUTION = 0.5f;
    private static final List<String> TOP = List.of(
            "version", "dt", "capacity", "attributes", "emitter", "force", "collider", "periodic", "collisions");
    private static final List<String> EMITTER = List.of(
            "shape",
            "position",
            "scatter",
            "velocity",
            "spread",
            "speed",
            "rate",
            "burst",
            "every",
            "start",
            "stop",
            "attributes");

    private SceneReader() {}

    public static SceneSpec read(Path file, Charset encoding) throws IOException {
        try (var input = TextInput.open(file, encoding)) {
            return read(input, file.toString());
        }
    }

    public static SceneSpec read(TextInput input, String name) throws IOException {
        var text = new StringBuilder();
        while (input.nextLine()) {
            if (text.append(input.text()).append('\n').length() > MAX_LENGTH) {
                throw input.error("a scene may have at most " + MAX_LENGTH + " characters; particles go in a CSV file");
            }
        }
        input.finish();
        return parse(text.toString(), name);
    }

    public static SceneSpec builtIn(String name) {
        try (InputStream text = Objects.requireNonNull(SceneReader.class.getResourceAsStream(name + ".toml"))) {
            return parse(new String(text.readAllBytes(), UTF_8), name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Parses a scene. Error messages call it by the given name. */
    public static SceneSpec parse(String text, String name) throws ContentException {
        TomlParseResult toml = Toml.parse(text);
        if (toml.hasErrors()) {
            TomlParseError first = toml.errors().getFirst();
            throw new ContentException(name, first.position().line(), "this is not TOML: " + first.getMessage());
        }
        var top = new SceneTable(toml, name, 1);
        // Check the version first. A later version may have keys that are unknown here, and its number is the more
        // useful message.
        if (top.whole("version", VERSION) != VERSION) {
            throw top.error(
                    "version", "this Lockstep reads scenes of version " + VERSION + ", not " + top.whole("version", 0));
        }
        top.allow(TOP);
        SceneSpec scene = top.checked(() -> scene(top));
        if (!top.has("version")) {
            throw top.error("version", "the scene has no version: begin it with the line version = " + VERSION);
        }
        return scene;
    }

    private static SceneSpec scene(SceneTable top) throws ContentException {
        SceneSpec.Builder scene = SceneSpec.EMPTY.toBuilder();
        if (top.has("dt")) {
            scene.dt(top.number("dt"));
        }
        if (top.has("capacity")) {
            scene.capacity(top.whole("capacity", 0));
        }
        for (SceneTable table : top.table("attributes").stream().toList()) {
            for (String name : table.keys()) {
                table.checked(() -> {
                    table.requireExact(name);
                    return scene.attribute(name, table.number(name));
                });
            }
        }
        for (SceneTable table : top.tables("emitter")) {
            table.checked(() -> scene.add(emitter(table)));
        }
        for (SceneTable table : top.tables("force")) {
            table.checked(() -> scene.add(force(table)));
        }
        for (SceneTable table : top.tables("collider")) {
            table.checked(() -> scene.add(collider(table)));
        }
        for (SceneTable table : top.table("periodic").stream().toList()) {
            table.allow(keys(PeriodicBox.class));
            table.checked(() -> scene.periodic(new PeriodicBox(table.vector("min"), table.vector("max"))));
        }
        for (SceneTable table : top.table("collisions").stream().toList()) {
            table.allow(keys(Collisions.class));
            table.checked(() -> scene.collisions(collisions(table)));
        }
        return scene.build();
    }

    private static Collisions collisions(SceneTable table) throws ContentException {
        var hardest = new Collisions(table.real("radius"), table.real("restitution", RESTITUTION));
        int steps =
                Math.clamp(table.whole("contact_steps", hardest.contactSteps()), Integer.MIN_VALUE, Integer.MAX_VALUE);
        return new Collisions(hardest.radius(), hardest.restitution(), steps);
    }

    private static Force force(SceneTable table) throws ContentException {
        String kind = kind(table, "type", Force.class, List.of("type"), "");
        return switch (kind) {
            case "gravity" -> new Force.Gravity(table.vector("acceleration", Force.Gravity.EARTH.acceleration()));
            case "drag" -> new Force.Drag(table.real("linear", 0), table.real("quadratic", 0));
            case "wind" -> new Force.Wind(table.vector("velocity"), table.real("drag"));
            case "attractor" ->
                new Force.Attractor(position(table), table.real("strength"), table.real("softening", 0));
            case "vortex" ->
                new Force.Vortex(
                        position(table), table.vector("axis", UP), table.real("strength"), table.real("core", 1));
            case "brownian" -> new Force.Brownian(table.real("strength"));
            case "cooling" -> new Force.Cooling(table.real("ambient", 0), table.real("rate"));
            default -> throw unread(kind);
        };
    }

    private static Collider collider(SceneTable table) throws ContentException {
        String kind = kind(table, "type", Collider.class, List.of("type"), "");
        float restitution = table.real("restitution", RESTITUTION);
        float friction = table.real("friction", 0);
        boolean inside = table.flag("inside");
        return switch (kind) {
            case "plane" -> new Collider.Plane(position(table), table.vector("normal", UP), restitution, friction);
            case "sphere" ->
                new Collider.Sphere(position(table), table.number("radius"), inside, restitution, friction);
            case "box" -> new Collider.Box(table.vector("min"), table.vector("max"), inside, restitution, friction);
            default -> throw unread(kind);
        };
    }

    private static Emitter emitter(SceneTable table) throws ContentException {
        var common = new ArrayList<>(EMITTER);
        common.addAll(Attributes.STANDARD);
        String kind = kind(table, "shape", Shape.class, common, "point");
        Shape shape = switch (kind) {
            case "point" -> new Shape.Point();
            case "box" -> new Shape.Box(table.vector("size"));
            case "lattice" -> new Shape.Lattice(table.vector("size"));
            case "sphere" -> new Shape.Sphere(table.real("radius"));
            case "cone" -> new Shape.Cone(table.vector("axis", UP), table.real("angle"));
            default -> throw unread(kind);
        };
        if (!table.has("rate") && !table.has("burst")) {
            throw table.error("rate", "an emitter needs a rate or a burst");
        }
        if (!table.has("burst") && Double.isFinite(table.number("every", Double.POSITIVE_INFINITY))) {
            throw table.error("every", "every is the time between bursts, and this emitter has no burst");
        }
        Emitter emitter = Emitter.of(shape)
                .withPosition(position(table))
                .withScatter(table.vector("scatter", Vec3.ZERO))
                .withVelocity(table.vector("velocity", Vec3.ZERO))
                .withSpread(table.vector("spread", Vec3.ZERO))
                .withSpeed(table.has("speed") ? table.range("speed") : Range.of(0))
                .withRate(table.number("rate", 0))
                .withBurst(table.whole("burst", 0))
                .withEvery(table.number("every", Double.POSITIVE_INFINITY))
                .withTimes(table.number("start", 0), table.number("stop", Double.POSITIVE_INFINITY));
        emitter = withRanges(
                emitter, table, Attributes.STANDARD.stream().filter(table::has).toList());
        Optional<SceneTable> own = table.table("attributes");
        return own.isEmpty()
                ? emitter
                : withRanges(emitter, own.get(), own.get().keys());
    }

    private static Emitter withRanges(Emitter emitter, SceneTable table, List<String> names) throws ContentException {
        Emitter result = emitter;
        for (String name : names) {
            Emitter before = result;
            result = table.checked(() -> {
                table.requireExact(name);
                return before.withAttribute(name, table.range(name));
            });
        }
        return result;
    }

    private static Vec3 position(SceneTable table) throws ContentException {
        return table.vector("position", Vec3.ZERO);
    }

    /**
     * Returns which record of a sealed interface a table describes. It refuses keys that are neither that record's nor
     * in {@code common}.
     */
    private static String kind(SceneTable table, String key, Class<?> family, List<String> common, String defaultValue)
            throws ContentException {
        var kinds = new LinkedHashMap<String, List<String>>();
        for (Class<?> kind : family.getPermittedSubclasses()) {
            kinds.put(SceneWriter.key(kind.getSimpleName()), keys(kind));
        }
        var known = new LinkedHashSet<>(common);
        if (!table.has(key)) {
            // The missing key may be misspelt, so report unknown keys first.
            var any = new LinkedHashSet<>(common);
            kinds.values().forEach(any::addAll);
            table.allow(List.copyOf(any));
        }
        String kind = table.has(key) || defaultValue.isEmpty() ? table.word(key, kinds.keySet()) : defaultValue;
        known.addAll(kinds.getOrDefault(kind, List.of()));
        for (String stray : table.keys()) {
            List<String> owners = kinds.entrySet().stream()
                    .filter(other -> other.getValue().contains(stray))
                    .map(other -> '"' + other.getKey() + '"')
                    .toList();
            if (!table.has(key) && !known.contains(stray) && !owners.isEmpty()) {
                throw table.error(stray, stray + " needs " + key + " = " + String.join(" or ", owners));
            }
        }
        table.allow(List.copyOf(known));
        return kind;
    }

    private static IllegalStateException unread(String kind) {
        return new IllegalStateException("SceneReader has no case for " + kind);
    }

    private static List<String> keys(Class<?> record) {
        return Arrays.stream(record.getRecordComponents())
                .map(component -> SceneWriter.key(RecordFields.name(component)))
                .toList();
    }
}
