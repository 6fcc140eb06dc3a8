package dev.lockstep.particles.format;

import dev.lockstep.io.OutputFile;
import dev.lockstep.particles.state.RunState;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/** Writes a sequence of states to the file or files that an output name stands for. */
public final class StateOutput {
    /** The placeholder in a file's name that is replaced by the step number. */
    public static final String STEP = "{step}";

    private static final List<String> EXTENSIONS = List.of("csv", "vtp", "pvd", "xyz", CheckpointFile.EXTENSION);

    private final Path file;
    private final String name;
    private final String extension;

    /** What is kept of the existing file when a run is resumed: its index, or the time step of its trajectory. */
    private PvdIndex index = new PvdIndex();

    private OptionalDouble earlierDt = OptionalDouble.empty();

    /** Fails immediately if the file cannot be written. A pipe or a device with no extension gets CSV. */
    public StateOutput(Path file) throws IOException {
        this.file = file;
        name = String.valueOf(file.getFileName());
        String given = OutputFile.extension(file);
        extension = given.isEmpty() && OutputFile.isStream(file) ? "csv" : given;
        if (!EXTENSIONS.contains(extension)) {
            throw new IOException(
                    "cannot tell the format of " + file + ": end its name with ." + String.join(", .", EXTENSIONS));
        }
        if (extension.equals("pvd")
                && (name.contains(STEP) || !name.toLowerCase(Locale.ROOT).endsWith(".pvd"))) {
            throw new IOException(file + " is one plain index, so its name can have neither " + STEP + " nor .gz");
        }
        OutputFile.checkWritable(at(0));
    }

    /** Returns whether the output keeps every state, rather than only the last. */
    public boolean isSeries() {
        return name.contains(STEP)
                || List.of("pvd", "xyz").contains(extension)
                || (extension.equals("csv") && OutputFile.isStream(file));
    }

    /** Keeps the frames that the file already holds. They must come from a run with this time step. */
    public void keepEarlierFrames(double dt) throws IOException {
        if (name.contains(STEP) || OutputFile.isStream(file) || !Files.exists(file) || Files.size(file) == 0) {
            return;
        }
        try {
            if (extension.equals("pvd")) {
                index = PvdIndex.read(file, dt);
            } else if (extension.equals("xyz")) {
                try (var earlier = new EarlierXyzFrames(file, dt)) {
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
        if (!time.equals(Double.toString(RunState.time(dt, step)))) {
            throw new IOException("it is of another run, whose step " + step + " is at time " + time);
        }
    }

    /** Writes states as they arrive. Each state is valid only until the next is requested. */
    public void write(Iterator<RunState> states) throws IOException {
        if (extension.equals("pvd")) {
            writeIndexed(states);
        } else if (isSeries() && !name.contains(STEP)) {
            OutputFile.write(file, out -> writeJoined(states, out));
        } else {
            while (states.hasNext()) {
                RunState state = states.next();
                OutputFile.write(at(state.counters().step()), out -> write(state, out));
            }
        }
    }

    /** Returns whether the output is a pipe that can be written only once and holds only one state. */
    public boolean holdsOnlyOneState() {
        return !isSeries() && OutputFile.isStream(file);
    }

    private void write(RunState state, OutputStream out) throws IOException {
        switch (extension) {
            case "csv" -> ParticleCsvWriter.write(state, out);
            case "vtp" -> VtkWriter.write(state, out);
            case "xyz" -> XyzWriter.write(state, out);
            default -> CheckpointFile.write(state, out);
        }
    }

    /**
     * Writes all states to one stream. The file is opened only once, because the reader of a pipe treats a close as the
     * end.
     */
    private void writeJoined(Iterator<RunState> states, OutputStream out) throws IOException {
        try (var earlier = earlierDt.isPresent() ? new EarlierXyzFrames(file, earlierDt.getAsDouble()) : null) {
            while (states.hasNext()) {
                RunState state = states.next();
                if (earlier != null) {
                    earlier.copyBefore(state.counters().step(), out);
                }
                write(state, out);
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
    private void writeIndexed(Iterator<RunState> states) throws IOException {
        String stem = name.substring(0, name.length() - ".pvd".length());
        int indexed = index.size();
        while (states.hasNext()) {
            RunState state = states.next();
            String part = PvdIndex.part(stem, state.counters().step());
            OutputFile.write(file.resolveSibling(part), out -> VtkWriter.write(state, out));
            index.put(state.counters().step(), part, state.time());
            if (index.size() > indexed + indexed / 10 && !OutputFile.isStream(file)) {
                OutputFile.write(file, index::write);
                indexed = index.size();
            }
        }
        OutputFile.write(file, index::write);
    }

    private Path at(long step) {
        return name.contains(STEP) ? file.resolveSibling(name.replace(STEP, Long.toString(step))) : file;
    }
}
