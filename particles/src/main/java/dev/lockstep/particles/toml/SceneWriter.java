package dev.lockstep.particles.toml;

import dev.lockstep.particles.Emitter;
import dev.lockstep.particles.scene.SceneSpec;
import dev.lockstep.particles.state.RecordFields;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.tomlj.Toml;

/** Writes a scene as TOML that reads back to the same bits. */
public final class SceneWriter {
    private final StringBuilder text = new StringBuilder();

    private SceneWriter() {}

    public static String text(SceneSpec scene) {
        var out = new SceneWriter();
        out.put("version", SceneReader.VERSION);
        out.put("dt", scene.dt());
        scene.capacity().ifPresent(capacity -> out.put("capacity", capacity));
        out.attributes("[attributes]", scene.attributes());
        scene.emitters().forEach(out::emitter);
        scene.forces().forEach(force -> out.kind("[[force]]", "type", force));
        scene.colliders().forEach(collider -> out.kind("[[collider]]", "type", collider));
        scene.periodic().ifPresent(bounds -> out.heading("[periodic]").fields(bounds));
        scene.collisions().ifPresent(balls -> out.heading("[collisions]").fields(balls));
        return out.text.toString();
    }

    /** Converts a Java name to the snake case of a scene file. */
    static String key(String name) {
        return name.replaceAll("(?<=[a-z])(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
    }

    private void emitter(Emitter emitter) {
        kind("[[emitter]]", "shape", emitter.shape());
        put("position", emitter.position());
        put("scatter", emitter.scatter());
        put("velocity", emitter.velocity());
        put("spread", emitter.spread());
        put("speed", emitter.speed());
        put("rate", emitter.rate());
        put("burst", emitter.burst());
        put("every", emitter.every());
        put("start", emitter.start());
        put("stop", emitter.stop());
        attributes("[emitter.attributes]", emitter.attributes());
    }

    private void attributes(String heading, Map<String, ?> values) {
        if (!values.isEmpty()) {
            heading(heading);
            values.forEach((name, value) -> put("\"" + Toml.tomlEscape(name) + "\"", value));
        }
    }

    private void kind(String heading, String key, Object record) {
        heading(heading).put(key, "\"" + key(record.getClass().getSimpleName()) + "\"");
        fields(record);
    }

    private SceneWriter heading(String heading) {
        text.append('\n').append(heading).append('\n');
        return this;
    }

    private void fields(Object record) {
        RecordFields.of(record).forEach((name, value) -> put(key(name), value));
    }

    private void put(String key, Object value) {
        text.append(key).append(" = ").append(literal(value)).append('\n');
    }

    private static String literal(Object value) {
        return switch (value) {
            case Number number when Double.isInfinite(number.doubleValue()) -> "inf";
            // TOML reads a number as a double. For a very few floats, that rounds their shortest decimal form to a
            // neighbouring float.
            case Float real when (float) Double.parseDouble(real.toString()) != real -> Double.toString(real);
            case Record record ->
                RecordFields.of(record).values().stream()
                        .map(SceneWriter::literal)
                        .collect(Collectors.joining(", ", "[", "]"));
            default -> value.toString();
        };
    }
}
