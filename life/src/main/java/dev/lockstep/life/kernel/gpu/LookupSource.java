package dev.lockstep.life.kernel.gpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static java.util.stream.Collectors.joining;

import dev.lockstep.life.circuit.ReducedDiagram;
import dev.lockstep.life.kernel.lookup.LookupTable;
import dev.lockstep.life.rule.Offset;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * Writes the header of a {@link GpuRule} that looks cells up in a table, around {@code lookup.cuh}. The table itself is
 * copied to the GPU, so the time to compile does not grow with it.
 */
final class LookupSource {
    /** A longer stage would seldom leave the table small enough for shared memory. */
    private static final int MAX_STAGE_ENTRIES = 1 << 13;

    /** How many entries are copied for the digest at a time. */
    private static final int DIGEST_BATCH = 1 << 12;

    // About how many instructions a cell takes for each stage, and for turning its state into planes again.
    private static final int GATES_PER_STAGE = 5;
    private static final int GATES_PER_RESULT = 3;

    /** The tables of all phases, one after another. */
    private final int[] entries;

    private final boolean hasShortEntries;
    private final int maxStages;
    private final String declarations;

    /** The C++ type that steps each phase. */
    private final List<String> types = new ArrayList<>();

    LookupSource(List<ReducedDiagram> phases) {
        List<LookupTable> tables = phases.stream()
                .map(phase -> new LookupTable(phase, Byte.SIZE, MAX_STAGE_ENTRIES))
                .toList();
        entries = new int
                [tables.stream().mapToInt(table -> table.entries().length).sum()];
        int start = 0;
        for (LookupTable table : tables) {
            types.add(table.stages().stream()
                    .map(LookupSource::stage)
                    .collect(joining(",\n    ", "lookup::Rule<" + start + ",\n    ", ">")));
            System.arraycopy(table.entries(), 0, entries, start, table.entries().length);
            start += table.entries().length;
        }
        hasShortEntries = tables.stream().allMatch(table -> table.entries().length <= 1 << Short.SIZE);
        maxStages =
                tables.stream().mapToInt(table -> table.stages().size()).max().orElseThrow();
        // Equal sources share one copy of their variables on a GPU, so the digest keeps two rules' tables apart.
        declarations = "// Table " + digest(entries) + "\n"
                + "using LookupEntry = " + (hasShortEntries ? "unsigned short" : "unsigned") + ";\n"
                + "constexpr int LOOKUP_ENTRIES = " + entries.length + ";\n";
    }

    private static String stage(List<Offset> inputs) {
        return inputs.stream()
                .map(input -> "lookup::Input<" + input.dx() + ", " + input.dy() + ">")
                .collect(joining(", ", "lookup::Stage<", ">"));
    }

    private static String digest(int[] entries) {
        ByteBuffer bytes = ByteBuffer.allocate(DIGEST_BATCH * Integer.BYTES);
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (int at = 0; at < entries.length; at += DIGEST_BATCH) {
                int count = Math.min(DIGEST_BATCH, entries.length - at);
                bytes.asIntBuffer().put(entries, at, count);
                digest.update(bytes.array(), 0, count * Integer.BYTES);
            }
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java runtime has SHA-256", e);
        }
    }

    /** Returns the header in which {@code EvenRule} steps the given phase. */
    String header(int phase) {
        return declarations
                + KernelSources.text(LookupSource.class, "lookup.cuh")
                + "using EvenRule = " + types.get(phase) + ";\n"
                + "using OddRule = " + types.get((phase + 1) % types.size()) + ";\n";
    }

    /** See {@link GpuRule#gates}. */
    int gates() {
        return Integer.SIZE * (maxStages * GATES_PER_STAGE + GATES_PER_RESULT);
    }

    /** Fills the table of a source that includes the header, and waits until that is done. */
    void upload(Gpu gpu, KernelSource source) {
        try (var arena = Arena.ofConfined();
                Stream stream = gpu.newStream()) {
            MemorySegment copy;
            if (hasShortEntries) {
                copy = arena.allocate(JAVA_SHORT, entries.length);
                for (int i = 0; i < entries.length; i++) {
                    copy.setAtIndex(JAVA_SHORT, i, (short) entries[i]);
                }
            } else {
                copy = arena.allocateFrom(JAVA_INT, entries);
            }
            stream.setConstant(source, "LOOKUP_TABLE", copy);
            stream.synchronize();
        }
    }
}
