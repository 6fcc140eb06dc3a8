package dev.lockstep.particles.format;

import dev.lockstep.io.OutputFile;
import dev.lockstep.particles.Recorder;
import dev.lockstep.particles.state.Frame;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;

/** An output file's name, and the files that it makes of a row of frames. */
public final class Target {
    private static final List<String> EXTENSIONS = List.of("csv", "vtp", "pvd", "xyz", Checkpoint.EXTENSION);

    private final Path file;
    private final String name;
    private final String extension;

    /** Fails at once if the file could not be written. A pipe or a device with no extension gets CSV. */
    public Target(Path file) throws IOException {
        this.file = file;
        name = String.valueOf(file.getFileName());
        String given = OutputFile.extension(file);
        extension = given.isEmpty() && OutputFile.isStream(file) ? "csv" : given;
        if (!EXTENSIONS.contains(extension)) {
            throw new IOException(
                    "cannot tell the format of " + file + ": end its name with ." + String.join(", .", EXTENSIONS));
        }
        if (extension.equals("pvd")
                && (name.contains(Recorder.STEP)
                        || !name.toLowerCase(Locale.ROOT).endsWith(".pvd"))) {
            throw new IOException(
                    file + " is one plain index, so its name can have neither " + Recorder.STEP + " nor .gz");
        }
        OutputFile.checkWritable(at(0));
    }

    public void write(Iterator<Frame> frames) throws IOException {
        if (extension.equals("pvd")) {
            writeSeries(frames);
        } else if (extension.equals("xyz") && !name.contains(Recorder.STEP)) {
            OutputFile.write(file, out -> {
                while (frames.hasNext()) {
                    Xyz.write(frames.next(), out);
                }
            });
        } else {
            while (frames.hasNext()) {
                Frame frame = frames.next();
                OutputFile.write(at(frame.clock().step()), out -> write(frame, out));
            }
        }
    }

    private void write(Frame frame, OutputStream out) throws IOException {
        switch (extension) {
            case "csv" -> Csv.write(frame, out);
            case "vtp" -> Vtk.write(frame, out);
            case "xyz" -> Xyz.write(frame, out);
            default -> Checkpoint.write(frame, out);
        }
    }

    /** The index is rewritten whenever it has grown by a tenth, so a run that is killed still leaves one. */
    private void writeSeries(Iterator<Frame> frames) throws IOException {
        var times = new LinkedHashMap<String, Double>();
        String stem = name.substring(0, name.length() - ".pvd".length());
        int indexed = 0;
        while (frames.hasNext()) {
            Frame frame = frames.next();
            String part = String.format(
                    Locale.ROOT, "%s-%06d.vtp", stem, frame.clock().step());
            OutputFile.write(file.resolveSibling(part), out -> Vtk.write(frame, out));
            times.put(part, frame.time());
            if (times.size() > indexed + indexed / 10) {
                OutputFile.write(file, out -> Vtk.writeIndex(times, out));
                indexed = times.size();
            }
        }
        if (times.size() > indexed) {
            OutputFile.write(file, out -> Vtk.writeIndex(times, out));
        }
    }

    private Path at(long step) {
        return name.contains(Recorder.STEP)
                ? file.resolveSibling(name.replace(Recorder.STEP, Long.toString(step)))
                : file;
    }
}
