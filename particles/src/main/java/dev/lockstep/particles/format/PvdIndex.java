package dev.lockstep.particles.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.io.TextInput;
import dev.lockstep.particles.state.RunState;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** A ParaView {@code .pvd} index, which lists a file and a time for each saved step. */
final class PvdIndex {
    private static final Pattern NUMBERED = Pattern.compile("(?s).*-([0-9]{6,15})\\.vtp");

    private record Entry(String file, double time) {}

    private final NavigableMap<Long, Entry> entries = new TreeMap<>();

    /** Returns the name of the {@code .vtp} file for a step. */
    static String part(String stem, long step) {
        return String.format(Locale.ROOT, "%s-%06d.vtp", stem, step);
    }

    /** Reads the index of a run with the given time step, and throws if the file is anything else. */
    static PvdIndex read(Path file, double dt) throws IOException {
        var index = new PvdIndex();
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        try (var input = TextInput.open(file)) {
            var text = new StringBuilder();
            while (input.nextLine()) {
                text.append(input.text()).append('\n');
            }
            XMLStreamReader xml = factory.createXMLStreamReader(new StringReader(text.toString()));
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamConstants.START_ELEMENT
                        && xml.getLocalName().equals("DataSet")) {
                    Matcher part = NUMBERED.matcher(String.valueOf(xml.getAttributeValue(null, "file")));
                    if (!part.matches()) {
                        throw new IOException("it lists a file that is not named for its step");
                    }
                    long step = Long.parseLong(part.group(1));
                    StateOutput.requireTime(String.valueOf(xml.getAttributeValue(null, "timestep")), step, dt);
                    index.put(step, part.group(), RunState.time(dt, step));
                }
            }
        } catch (XMLStreamException e) {
            throw new IOException("it is not XML", e);
        }
        return index;
    }

    void put(long step, String file, double time) {
        entries.put(step, new Entry(file, time));
    }

    int size() {
        return entries.size();
    }

    void write(OutputStream out) throws IOException {
        var xml = new StringBuilder(
                VtkWriter.DECLARATION + "<VTKFile type=\"Collection\" version=\"1.0\">\n<Collection>\n");
        for (Entry entry : entries.values()) {
            xml.append("<DataSet timestep=\"" + entry.time() + "\" part=\"0\" file=\"" + VtkWriter.escape(entry.file())
                    + "\"/>\n");
        }
        out.write(xml.append("</Collection>\n</VTKFile>\n").toString().getBytes(UTF_8));
    }
}
