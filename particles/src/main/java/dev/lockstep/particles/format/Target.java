package dev.lockstep.particles.format;

import dev.lockstep.io.OutputFile;
import dev.lockstep.particles.Recorder;
import dev.lockstep.particles.state.Frame;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/** Writes a sequence of states to the file or files that an output name stands for. */
public final class Target {
    private static final List<String> EXTENSIONS = List.of("csv", "vtp", "pvd", "xyz", Checkpoint.EXTENSION);

    private final Path file;
    private final String name;
    private final String extension;

    /** What is kept of the existing file when a run is resumed: its index, or the time step of its trajectory. */
    private Pvd index = new Pvd();

    private OptionalDouble earlierDt = OptionalDouble.empty();

    /** Fails immediately if the file cannot be written. A pipe or a device with no extension gets CSV. */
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

    /** Returns whether the output keeps every state, rather than only the last. */
    public boolean isSeries() {
        return name.contains(Recorder.STEP)
                || List.of("pvd", "xyz").contains(extension)
                || (extension.equals("csv") && OutputFile.isStream(file));
    }

    /** Keeps the frames that the file already holds. They must come from a run with this time step. */
    public void keepEarlierFrames(double dt) throws IOException {
        if (name.contains(Recorder.STEP) || OutputFile.isStream(file) || !Files.exists(file) || Files.size(file) == 0) {
            return;
        }
        try {
            if (extension.equals("pvd")) {
                index = Pvd.read(file, dt);
            } else if (extension.equals("xyz")) {
                try (var earlier = new EarlierFrames(file, dt)) {
                    earlier.copyRest(OutputStream.nullOutputStream());
                }
                earlierDt = OptionalDouble.of(dt);
            }
        } catch (IOException e) {
            throw new IOException(
                    "cannot continue " + file + ": " + e.getMessage() + "; give the resumed run's output another name",
                    e);
        }
    }

    /** Checks that an earlier frame's time matches its step number. */
    static void requireTime(String time, long step, double dt) throws IOException {
        if (!time.equals(Double.toString(Frame.time(dt, step)))) {
            throw new IOException("it is of another run, whose step " + step + " is at time " + time);
        }
    }

    /** Writes states as they arrive. Each state is valid only until the next is requested. */
    public void write(Iterator<Frame> frames) throws IOException {
        if (extension.equals("pvd")) {
            writeIndexed(frames);
        } else if (isSeries() && !name.contains(Recorder.STEP)) {
            OutputFile.write(file, out -> writeJoined(frames, out));
        } else {
            while (frames.hasNext()) {
                Frame frame = frames.next();
                OutputFile.write(at(frame.clock().step()), out -> write(frame, out));
            }
        }
    }

    /** Returns whether the output is a pipe that can be written only once and holds only one state. */
    public boolean takesOneState() {
        return !isSeries() && OutputFile.isStream(file);
    }

    private void write(Frame frame, OutputStream out) throws IOException {
        switch (extension) {
            case "csv" -> CsvWriter.write(frame, out);
            case "vtp" -> Vtk.write(frame, out);
            case "xyz" -> Xyz.write(frame, out);
            default -> Checkpoint.write(frame, out);
        }
    }

    /**
     * Writes all states to one stream. The file is opened only once, because the reader of a pipe treats a close as the
     * end.
     */
    private void writeJoined(Iterator<Frame> frames, OutputStream out) throws IOException {
        try (var earlier = earlierDt.isPresent() ? new EarlierFrames(file, earlierDt.getAsDouble()) : null) {
            while (frames.hasNext()) {
                Frame frame = frames.next();
                if (earlier != null) {
                    earlier.copyBefore(frame.clock().step(), out);
                }
                write(frame, out);
            }
            if (earlier != null) {
                earlier.copyRest(out);
            }
        }
    }

    /**
     * Writes a {@code .vtp} file for each state, and their index. The index is rewritten whenever it has grown by a
     * tenth, so a run that is killed still leaves one. A pipe gets the index only once, at the end.
     */
    private void writeIndexed(Iterator<Frame> frames) throws IOException {
        String stem = name.substring(0, name.length() - ".pvd".length());
        int indexed = index.size();
        while (frames.hasNext()) {
            Frame frame = frames.next();
            String part = Pvd.part(stem, frame.clock().step());
            OutputFile.write(file.resolveSibling(part), out -> Vtk.write(frame, out));
            index.put(frame.clock().step(), part, frame.time());
            if (index.size() > indexed + indexed / 10 && !OutputFile.isStream(file)) {
                OutputFile.write(file, index::write);
                indexed = index.size();
            }
        }
        OutputFile.write(file, index::write);
    }

    private Path at(long step) {
        return name.contains(Recorder.STEP)
                ? file.resolveSibling(name.replace(Recorder.STEP, Long.toString(step)))
                : file;
    }
}
