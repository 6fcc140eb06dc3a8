package dev.lockstep.particles.engine.gpu;

import dev.lockstep.particles.Attributes;
import dev.lockstep.particles.Layout;
import dev.lockstep.particles.force.ForceTerm;
import dev.lockstep.particles.physics.CellGrid;
import dev.lockstep.particles.physics.ContactSpring;
import dev.lockstep.particles.physics.HardSphereImpact;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.RecordFields;
import dev.lockstep.particles.state.StorageMap;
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
final class SceneKernelSource {
    static final int THREADS = 256;

    /** The number of particles that each thread of the step kernel handles. */
    static final int ITEMS = 2;

    private static final List<String> HEADERS = List.of(
            "particle.cuh",
            "walls.cuh",
            "tracer.cuh",
            "births.cuh",
            "scan.cuh",
            "grid.cuh",
            "contacts.cuh",
            "impacts.cuh");

    /** If a particle has more words than this, several particles would not fit in a thread's registers. */
    private static final int MAX_WORDS_FOR_SEVERAL_ITEMS = 16;

    private SceneKernelSource() {}

    static int items(SimulationPlan plan) {
        return plan.hasLifetimes() && plan.columns().count() <= MAX_WORDS_FOR_SEVERAL_ITEMS ? ITEMS : 1;
    }

    static KernelSource of(SimulationPlan plan, Layout layout) {
        KernelSource source = KernelSource.of("step.cu", resource("step.cu"))
                .withHeader("philox.cuh", CudaHeader.basicPhilox())
                .withHeader("forces.cuh", KernelSource.read(ForceTerm.class.getResourceAsStream("forces.cuh")))
                .withHeader("drag.cuh", KernelSource.read(ForceTerm.class.getResourceAsStream("drag.cuh")))
                .withHeader("scene.cuh", header(plan, layout));
        for (String header : HEADERS) {
            source = source.withHeader(header, resource(header));
        }
        return source;
    }

    private static String resource(String name) {
        return KernelSource.read(SceneKernelSource.class.getResourceAsStream(name));
    }

    private static String header(SimulationPlan plan, Layout layout) {
        ParticleColumns columns = plan.columns();
        var macros = new LinkedHashMap<String, Object>();
        macros.put("THREADS", THREADS);
        macros.put("ITEMS", items(plan));
        macros.put("DOUBLES", columns.doubles());
        macros.put("WORDS", columns.count());
        macros.put("WIDTH", new StorageMap(columns, layout, 1).width());
        macros.put("FLOAT4_LAYOUT", layout == Layout.FLOAT4);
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
        macros.put("HAS_RANDOM_FORCE", plan.hasRandomForce());
        plan.dragModel().ifPresent(dragModel -> macros.put("DRAG_MODEL", literal(dragModel)));
        macros.put("FORCES", calls(plan.terms(), "p, sums, randomKey"));
        macros.put("HAS_WALLS", !plan.walls().isEmpty());
        macros.put(
                "FOR_EACH_WALL(...)",
                plan.walls().stream()
                        .map(wall -> "{ constexpr " + wall.getClass().getSimpleName() + " wall = " + literal(wall)
                                + "; __VA_ARGS__; }")
                        .collect(Collectors.joining(" ")));
        macros.put("PERIODIC", !plan.periodicAxes().isEmpty());
        macros.put("PERIODIC_AXES", literal(plan.periodicAxes()));
        macros.put("EMITTERS", plan.compiledEmitters().size());
        macros.put("COMPILED_EMITTERS", literal(plan.compiledEmitters()));
        plan.spring().ifPresent(spring -> {
            HardSphereImpact impact = plan.impact().orElseThrow();
            macros.put("SPRING", literal(spring));
            macros.put("IMPACT", literal(impact));
            macros.put("MAX_CONTACTS", ContactSpring.MAX_CONTACTS);
            macros.put("MAX_NEIGHBOURS", HardSphereImpact.MAX_NEIGHBOURS);
            macros.put("FAR_CELL", literal(CellGrid.FAR));
            macros.put("CONTACT_GRID", literal(plan.grid(spring.diameter())));
            macros.put("IMPACT_GRID", literal(plan.grid(impact.cutoff())));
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
                        + joined(RecordFields.of(part).values()) + ");")
                .collect(Collectors.joining(" "));
    }

    private static String joined(Collection<?> values) {
        return values.stream().map(SceneKernelSource::literal).collect(Collectors.joining(", "));
    }

    /**
     * Formats a number exactly, or a record or list as a brace initialiser. A CUDA struct must therefore declare its
     * fields in the order of its Java record.
     */
    private static String literal(Object value) {
        return switch (value) {
            case Integer whole -> whole.toString();
            case Boolean flag -> flag.toString();
            case Double real when real.isInfinite() -> real > 0 ? "INFINITE_DOUBLE" : "-INFINITE_DOUBLE";
            case Double real -> Double.toHexString(real);
            case List<?> list -> "{" + joined(list) + "}";
            default -> "{" + joined(RecordFields.of(value).values()) + "}";
        };
    }
}
