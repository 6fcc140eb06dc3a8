package dev.lockstep.particles.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.particles.state.Attributes;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Frame;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** VTK's PolyData with its arrays appended raw and a vertex for each particle, and ParaView's index of such files. */
final class Vtk {
    private static final String DECLARATION = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

    private final StringBuilder xml = new StringBuilder(DECLARATION);
    private final Frame frame;
    private final Binary binary;
    private final List<Block> blocks = new ArrayList<>();
    private long offset;

    private interface Filler {
        void fill() throws IOException;
    }

    private record Block(long bytes, Filler filler) {}

    private Vtk(Frame frame, OutputStream out) {
        this.frame = frame;
        this.binary = new Binary(out);
    }

    static void write(Frame frame, OutputStream out) throws IOException {
        var file = new Vtk(frame, out);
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
                .append(frame.time())
                .append("</DataArray>\n</FieldData>\n")
                .append("<Piece NumberOfPoints=\"" + frame.count() + "\" NumberOfVerts=\"" + frame.count() + "\">\n")
                .append("<PointData Vectors=\"velocity\">\n");
        array("Int64", Attributes.ID, 1, Long.BYTES, () -> {
            for (int slot = 0; slot < frame.count(); slot++) {
                binary.putLong(frame.storage().id(slot));
            }
        });
        floats("velocity", Columns.VX, Columns.AXES);
        var names = new HashSet<>(List.of("velocity"));
        for (int column = Columns.MOTION; column < frame.columns().floats(); column++) {
            floats(Xyz.unique(frame.columns().name(column), names), column, 1);
        }
        xml.append("</PointData>\n<Points>\n");
        floats("position", Columns.X, Columns.AXES);
        xml.append("</Points>\n<Verts>\n");
        counting("connectivity", 0);
        counting("offsets", 1);
        xml.append("</Verts>\n</Piece>\n</PolyData>\n<AppendedData encoding=\"raw\">\n_");
    }

    private void floats(String name, int first, int components) {
        array("Float32", name, components, Float.BYTES, () -> binary.putColumns(frame, first, components));
    }

    private void counting(String name, int from) {
        array("Int32", name, 1, Integer.BYTES, () -> {
            for (int slot = 0; slot < frame.count(); slot++) {
                binary.putInt(from + slot);
            }
        });
    }

    private void array(String type, String name, int components, int size, Filler filler) {
        xml.append("<DataArray type=\"" + type + "\" Name=\"" + escape(name) + "\" NumberOfComponents=\"" + components
                + "\" format=\"appended\" offset=\"" + offset + "\"/>\n");
        blocks.add(new Block((long) frame.count() * components * size, filler));
        offset += Long.BYTES + blocks.getLast().bytes();
    }

    /** Lists files, each with its time. */
    static void writeIndex(Map<String, Double> times, OutputStream out) throws IOException {
        var index = new StringBuilder(DECLARATION + "<VTKFile type=\"Collection\" version=\"1.0\">\n<Collection>\n");
        times.forEach((file, time) ->
                index.append("<DataSet timestep=\"" + time + "\" part=\"0\" file=\"" + escape(file) + "\"/>\n"));
        out.write(index.append("</Collection>\n</VTKFile>\n").toString().getBytes(UTF_8));
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
