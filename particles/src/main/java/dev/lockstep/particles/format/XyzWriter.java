package dev.lockstep.particles.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.PeriodicBox;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.ParticleStorage;
import dev.lockstep.particles.state.RunState;
import dev.lockstep.particles.state.Vec;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes extended XYZ, as OVITO and ASE read it. The frames of a trajectory follow each other in one file. */
final class XyzWriter {
    /** Property names that those readers reserve for the standard columns. */
    private static final List<String> RESERVED = List.of(
            "species", "pos", "velo", "momenta", "masses", "id", "Z", "positions", "numbers", "symbols", "move_mask");

    /** Matches the characters that would end a word or a line. */
    private static final Pattern GAP = Pattern.compile("[\\p{Z}\\p{Cc}]");

    private XyzWriter() {}

    static void write(RunState state, OutputStream out) throws IOException {
        ParticleColumns columns = state.columns();
        ParticleStorage storage = state.storage();
        Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
        text.write(state.count() + "\n"
                + state.scene().periodic().map(XyzWriter::cell).orElse(""));
        text.write("Properties=species:S:1:pos:R:3:velo:R:3:momenta:R:3:masses:R:1");
        var names = new HashSet<>(RESERVED);
        for (String name : columns.attributes()) {
            text.write(":" + property(name, names) + ":R:1");
        }
        for (String title : state.labels().titles()) {
            text.write(":" + property(title, names) + ":S:1");
        }
        // ASE reads integers into 32 bits, so larger ids are declared as reals. A double holds every id exactly.
        boolean wide = state.counters().nextId() - 1 > Integer.MAX_VALUE;
        text.write(":id:" + (wide ? "R" : "I") + ":1 Time=" + state.time() + " Step="
                + state.counters().step() + "\n");
        int massColumn = columns.of(Particle.MASS);
        var line = new StringBuilder();
        for (int slot = 0; slot < state.count(); slot++) {
            line.setLength(0);
            line.append('X');
            for (int column = 0; column < ParticleColumns.MOTION; column++) {
                line.append(' ').append(storage.get(column, slot));
            }
            // ASE takes velocities and masses from the momenta and masses, whereas OVITO takes them from velo and mass.
            double mass = massColumn == ParticleColumns.ABSENT ? 1 : storage.get(massColumn, slot);
            for (int column = ParticleColumns.VX; column < ParticleColumns.MOTION; column++) {
                line.append(' ').append(mass * storage.get(column, slot));
            }
            line.append(' ').append(mass);
            for (int column = ParticleColumns.MOTION; column < columns.doubles(); column++) {
                line.append(' ').append(storage.get(column, slot));
            }
            for (int label = 0; label < state.labels().titles().size(); label++) {
                String word = state.labels().text(label, storage.id(slot));
                line.append(' ').append(word.isEmpty() ? "_" : GAP.matcher(word).replaceAll("_"));
            }
            text.append(line.append(' ').append(storage.id(slot)).append('\n'));
        }
        text.flush();
    }

    private static String property(String name, Set<String> taken) {
        return unique(name.replaceAll("[^A-Za-z0-9_]", "_"), taken);
    }

    /** Appends underscores to a name until it is not in {@code taken}, adds it there, and returns it. */
    static String unique(String name, Set<String> taken) {
        return taken.add(name) ? name : unique(name + "_", taken);
    }

    private static String cell(PeriodicBox bounds) {
        Vec min = Vec.of(bounds.min());
        Vec max = Vec.of(bounds.max());
        return "Lattice=\"" + (max.x() - min.x()) + " 0 0 0 " + (max.y() - min.y()) + " 0 0 0 " + (max.z() - min.z())
                + "\" Origin=\"" + min.x() + " " + min.y() + " " + min.z() + "\" pbc=\"T T T\" ";
    }
}
