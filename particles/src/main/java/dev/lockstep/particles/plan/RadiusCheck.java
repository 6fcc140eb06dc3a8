package dev.lockstep.particles.plan;

import dev.lockstep.particles.Emitter;
import dev.lockstep.particles.SceneException;
import dev.lockstep.particles.scene.SceneSpec;
import dev.lockstep.particles.state.RunState;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Checks that no attribute gives a colliding ball a size of its own. All balls have the scene's radius, so such an
 * attribute would be silently ignored.
 */
public final class RadiusCheck {
    private static final Pattern RADIUS =
            Pattern.compile("(?i)(particle|ball)?[ _.]?(r|rad|radius|radii)([ _]*([(\\[].*|[mcu]?m))?");
    private static final Pattern DIAMETER =
            Pattern.compile("(?i)(particle|ball)?[ _.]?(diam|diameters?)([ _]*([(\\[].*|[mcu]?m))?");

    private RadiusCheck() {}

    /** Throws a {@link SceneException} if the initial particles, the scene or an emitter give a ball another size. */
    public static void requireUniformRadius(SceneSpec scene, RunState first) {
        if (scene.collisions().isEmpty()) {
            return;
        }
        float radius = scene.collisions().get().radius();
        List<String> given = first.columns().attributes();
        for (String name : given) {
            int column = first.columns().of(name);
            check(
                    name,
                    given,
                    radius,
                    IntStream.range(0, first.count())
                            .mapToDouble(slot -> first.storage().get(column, slot)));
        }
        Map<String, Double> declared = scene.attributes();
        declared.forEach((name, value) -> check(name, declared.keySet(), radius, DoubleStream.of(value)));
        for (Emitter emitter : scene.emitters()) {
            emitter.attributes()
                    .forEach((name, range) -> check(
                            name,
                            emitter.attributes().keySet(),
                            radius,
                            DoubleStream.of(range.preciseMin(), range.preciseMax())));
        }
    }

    private static void check(String name, Collection<String> siblings, float radius, DoubleStream values) {
        boolean colour = name.equalsIgnoreCase("r") && siblings.stream().anyMatch("g"::equalsIgnoreCase);
        boolean diameter = DIAMETER.matcher(name).matches();
        if (diameter || (RADIUS.matcher(name).matches() && !colour)) {
            values.filter(value -> (float) value != (diameter ? 2 * radius : radius))
                    .findFirst()
                    .ifPresent(value -> {
                        throw new SceneException("the attribute '" + name + "' is " + value
                                + ", but all colliding balls have the radius of [collisions], which is " + radius
                                + ": make them agree, or rename the attribute if it is not a ball's size");
                    });
        }
    }
}
