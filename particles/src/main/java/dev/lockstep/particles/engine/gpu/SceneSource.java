package dev.lockstep.particles.engine.gpu;

import dev.lockstep.particles.Layout;
import dev.lockstep.particles.force.Term;
import dev.lockstep.particles.physics.Grid;
import dev.lockstep.particles.physics.Impact;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.physics.Spring;
import dev.lockstep.particles.state.Attributes;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Fields;
import dev.lockstep.particles.state.Placement;
import dev.lockstep.random.cuda.CudaHeader;
import dev.lockstep.runtime.cuda.KernelSource;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Assembles the CUDA source for a scene. It generates scene.cuh, which holds the scene's numbers and its lists of
 * forces, walls and emitters. No name or other text from the user ever reaches the source.
 */
final class SceneSource {
    static final int THREADS = 256;

    /** The number of particles that each thread of the step kernel handles. */
    static final int ITEMS = 2;

    private static final List<String> HEADERS = List.of(
            "particle.cuh",
            "walls.cuh",
            "flight.cuh",
            "births.cuh",
            "scan.cuh",
            "grid.cuh",
            "contacts.cuh",
            "impacts.cuh");

    /** If a particle has more words than this, several particles would not fit in a thread's registers. */
    private static final int MAX_WORDS_OF_SEVERAL = 16;

    private SceneSource() {}

    static int items(Plan plan) {
        return plan.mortal() && plan.columns().count() <= MAX_WORDS_OF_SEVERAL ? ITEMS : 1;
    }

    static KernelSource of(Plan plan, Layout layout) {
        KernelSource source = KernelSource.of("step.cu", resource("step.cu"))
                .withHeader("philox.cuh", CudaHeader.philox())
                .withHeader("forces.cuh", KernelSource.read(Term.class.getResourceAsStream("forces.cuh")))
                .withHeader("resistance.cuh", KernelSource.read(Term.class.getResourceAsStream("resistance.cuh")))
                .withHeader("scene.cuh", header(plan, layout));
        for (String header : HEADERS) {
            source = source.withHeader(header, resource(header));
        }
        return source;
    }

    private static String resource(String name) {
        return KernelSource.read(SceneSource.class.getResourceAsStream(name));
    }

    private static String header(Plan plan, Layout layout) {
        Columns columns = plan.columns();
        var macros = new LinkedHashMap<String, Object>();
        macros.put("THREADS", THREADS);
        macros.put("ITEMS", items(plan));
        macros.put("DOUBLES", columns.doubles());
        macros.put("WORDS", columns.count());
        macros.put("WIDTH", new Placement(columns, layout, 1).width());
        macros.put("QUADS", layout == Layout.FLOAT4);
        for (String name : Attributes.STANDARD) {
            macros.put(name.toUpperCase(Locale.ROOT), "(" + columns.of(name) + ")");
        }
        macros.put(
                "CHANGES(column)",
                IntStream.range(0, columns.doubles())
                        .filter(plan::changes)
                        .mapToObj(column -> "(column) == " + column)
                        .collect(Collectors.joining(" || ", "(", ")")));
        macros.put("SUBSTEPS", plan.substeps());
        macros.put("AGEING", literal(plan.ageing()));
        macros.put("DT", literal(plan.dt()));
        macros.put("GRAVITY", literal(plan.gravity()));
        macros.put("NOISY", plan.noisy());
        plan.resistance().ifPresent(resistance -> macros.put("RESISTANCE", literal(resistance)));
        macros.put("FORCES", calls(plan.terms(), "p, sums, moment"));
        macros.put("HAS_WALLS", !plan.walls().isEmpty());
        macros.put(
                "FOR_EACH_WALL(...)",
                plan.walls().stream()
                        .map(wall -> "{ constexpr " + wall.getClass().getSimpleName() + " wall = " + literal(wall)
                                + "; __VA_ARGS__; }")
                        .collect(Collectors.joining(" ")));
        macros.put("PERIODIC", !plan.spans().isEmpty());
        macros.put("SPANS", literal(plan.spans()));
        macros.put("EMITTERS", plan.nozzles().size());
        macros.put("NOZZLES", literal(plan.nozzles()));
        plan.spring().ifPresent(spring -> {
            Impact impact = plan.impact().orElseThrow();
            macros.put("SPRING", literal(spring));
            macros.put("IMPACT", literal(impact));
            macros.put("MAX_CONTACTS", Spring.MAX_CONTACTS);
            macros.put("MAX_NEIGHBOURS", Impact.MAX_NEIGHBOURS);
            macros.put("FAR_CELL", literal(Grid.FAR));
            macros.put("CONTACT_GRID", literal(Grid.of(plan, spring.diameter())));
            macros.put("IMPACT_GRID", literal(Grid.of(plan, impact.reach())));
        });
        var text = new StringBuilder("#pragma once\n");
        macros.forEach((name, value) -> text.append("#define " + name + " " + value + "\n"));
        return text.toString();
    }

    /**
     * Generates a call for each record. The function has the record's name in lower case, and its last arguments are
     * the record's fields.
     */
    private static String calls(List<?> parts, String leading) {
        return parts.stream()
                .map(part -> part.getClass().getSimpleName().toLowerCase(Locale.ROOT) + "(" + leading + ", "
                        + joined(Fields.of(part).values()) + ");")
                .collect(Collectors.joining(" "));
    }

    private static String joined(Collection<?> values) {
        return values.stream().map(SceneSource::literal).collect(Collectors.joining(", "));
    }

    /**
     * Formats a number exactly, or a record or list as a brace initialiser. A CUDA struct must therefore declare its
     * fields in the order of its Java record.
     */
    private static String literal(Object value) {
        return switch (value) {
            case Integer whole -> whole.toString();
            case Boolean flag -> flag.toString();
            case Double real when real.isInfinite() -> real > 0 ? "ENDLESS" : "-ENDLESS";
            case Double real -> Double.toHexString(real);
            case List<?> list -> "{" + joined(list) + "}";
            default -> "{" + joined(Fields.of(value).values()) + "}";
        };
    }
}
