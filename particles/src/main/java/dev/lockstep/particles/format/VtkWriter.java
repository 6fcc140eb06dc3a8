package dev.lockstep.particles.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.particles.Attributes;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.RunState;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Writes VTK PolyData, with a vertex for each particle and the arrays appended as raw bytes. */
final class VtkWriter {
    static final String DECLARATION = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

    private final StringBuilder xml = new StringBuilder(DECLARATION);
    private final RunState state;
    private final LittleEndianWriter binary;
    private final List<Block> blocks = new ArrayList<>();
    private long offset;

    private interface Filler {
        void fill() throws IOException;
    }

    private record Block(long bytes, Filler filler) {}

    private VtkWriter(RunState state, OutputStream out) {
        this.state = state;
        this.binary = new LittleEndianWriter(out);
    }

    static void write(RunState state, OutputStream out) throws IOException {
        var file = new VtkWriter(state, out);
        file.describe();
        out.write(file.xml.toString().getBytes(UTF_8));
        for (Block block : file.blocks) {
            file.binary.putLong(block.bytes());
            block.filler().fill();
        }
        file.binary.flush();
        out.write("\n</AppendedData>\n</VTKFile>\n".getBytes(UTF_8));
    }

    private void describe() {
        xml.append("<VTKFile type=\"PolyData\" version=\"1.0\" byte_order=\"LittleEndian\" header_type=\"UInt64\">\n")
                .append("<PolyData>\n<FieldData>\n")
                .append("<DataArray type=\"Float64\" Name=\"TimeValue\" NumberOfTuples=\"1\" format=\"ascii\">")
                .append(state.time())
                .append("</DataArray>\n</FieldData>\n")
                .append("<Piece NumberOfPoints=\"" + state.count() + "\" NumberOfVerts=\"" + state.count() + "\">\n")
                .append("<PointData Vectors=\"velocity\">\n");
        array("Int64", Attributes.ID, 1, Long.BYTES, () -> {
            for (int slot = 0; slot < state.count(); slot++) {
                binary.putLong(state.storage().id(slot));
            }
        });
        doubles("velocity", ParticleColumns.VX, ParticleColumns.AXES);
        var names = new HashSet<>(List.of("velocity"));
        for (int column = ParticleColumns.MOTION; column < state.columns().doubles(); column++) {
            doubles(XyzWriter.unique(state.columns().name(column), names), column, 1);
        }
        for (int label = 0; label < state.labels().titles().size(); label++) {
            texts(XyzWriter.unique(state.labels().titles().get(label), names), label);
        }
        xml.append("</PointData>\n<Points>\n");
        doubles("position", ParticleColumns.X, ParticleColumns.AXES);
        xml.append("</Points>\n<Verts>\n");
        counting("connectivity", 0);
        counting("offsets", 1);
        xml.append("</Verts>\n</Piece>\n</PolyData>\n<AppendedData encoding=\"raw\">\n_");
    }

    private void doubles(String name, int first, int components) {
        array("Float64", name, components, Double.BYTES, () -> binary.putColumns(state, first, components));
    }

    /** Adds a label column as a string array, in which each string ends with a zero byte. */
    private void texts(String name, int label) {
        IntFunction<byte[]> text = slot ->
                (state.labels().text(label, state.storage().id(slot)).replace('\0', ' ') + '\0').getBytes(UTF_8);
        long bytes = IntStream.range(0, state.count())
                .mapToLong(slot -> text.apply(slot).length)
                .sum();
        block("Array", "String", name, 1, new Block(bytes, () -> {
            for (int slot = 0; slot < state.count(); slot++) {
                binary.put(text.apply(slot));
            }
        }));
    }

    private void counting(String name, int from) {
        array("Int32", name, 1, Integer.BYTES, () -> {
            for (int slot = 0; slot < state.count(); slot++) {
                binary.putInt(from + slot);
            }
        });
    }

    private void array(String type, String name, int components, int size, Filler filler) {
        block("DataArray", type, name, components, new Block((long) state.count() * components * size, filler));
    }

    private void block(String element, String type, String name, int components, Block block) {
        xml.append("<" + element + " type=\"" + type + "\" Name=\"" + escape(name) + "\" NumberOfComponents=\""
                + components + "\" format=\"appended\" offset=\"" + offset + "\"/>\n");
        blocks.add(block);
        offset += Long.BYTES + block.bytes();
    }

    static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replaceAll("\\p{Cc}", " ")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
