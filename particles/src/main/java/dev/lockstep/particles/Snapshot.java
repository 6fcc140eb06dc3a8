package dev.lockstep.particles;

import dev.lockstep.io.TextInput;
import dev.lockstep.particles.format.CsvReader;
import dev.lockstep.particles.format.Target;
import dev.lockstep.particles.state.Attributes;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Frame;
import dev.lockstep.particles.state.Intake;
import dev.lockstep.particles.state.Labels;
import dev.lockstep.particles.state.Vec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/** A copy of particles in host memory, outside the heap. It never changes, and any thread may read it until it is closed. */
public final class Snapshot implements AutoCloseable {
    private final Frame frame;
    private final List<String> leftOut;

    Snapshot(Frame frame) {
        this(frame, List.of());
    }

    private Snapshot(Frame frame, List<String> leftOut) {
        this.frame = frame;
        this.leftOut = List.copyOf(leftOut);
    }

    /**
     * Creates a snapshot of particles, which may come in any order. If only some particles have an attribute, the
     * others get its default: 1 for the mass, infinity for the lifetime, and otherwise 0.
     */
    public static Snapshot of(Collection<Particle> particles) {
        List<String> names = particles.stream()
                .flatMap(particle -> particle.preciseAttributes().keySet().stream())
                .distinct()
                .toList();
        double[] values = new double[Columns.MOTION + names.size()];
        try (var intake = new Intake(names)) {
            for (Particle particle : particles) {
                Vec.of(particle.position()).copyTo(values, Columns.X);
                Vec.of(particle.velocity()).copyTo(values, Columns.VX);
                for (int i = 0; i < names.size(); i++) {
                    String name = names.get(i);
                    values[Columns.MOTION + i] =
                            particle.preciseAttributes().getOrDefault(name, Attributes.fallback(name));
                }
                intake.add(particle.id(), values);
            }
            return new Snapshot(intake.finish(false, Labels.NONE));
        }
    }

    /** Reads a UTF-8 file, as {@link #readCsv(Path, Charset)} does. */
    public static Snapshot readCsv(Path file) throws IOException {
        return readCsv(file, StandardCharsets.UTF_8);
    }

    /**
     * Reads particles from a CSV file. An error's message names the file, line and cause.
     *
     * @param encoding the file's encoding, unless it has a byte-order mark
     */
    public static Snapshot readCsv(Path file, Charset encoding) throws IOException {
        try (var input = TextInput.open(file, encoding)) {
            return read(input);
        }
    }

    /** Reads a UTF-8 stream, as {@link #readCsv(InputStream, String, Charset)} does. */
    public static Snapshot readCsv(InputStream stream, String name) throws IOException {
        return readCsv(stream, name, StandardCharsets.UTF_8);
    }

    /** Reads particles from a stream of CSV, and leaves the stream open. Error messages call it by the given name. */
    public static Snapshot readCsv(InputStream stream, String name, Charset encoding) throws IOException {
        try (var input = TextInput.of(stream, name, encoding)) {
            return read(input);
        }
    }

    private static Snapshot read(TextInput input) throws IOException {
        var leftOut = new ArrayList<String>();
        Frame frame = CsvReader.read(input, leftOut::add);
        return new Snapshot(frame, leftOut);
    }

    /** Returns the CSV columns that were skipped because they have no title, each in the form "column 3". */
    public List<String> columnsLeftOut() {
        return leftOut;
    }

    /** Returns the particles in id order. The list is a view that creates each record on demand. */
    public List<Particle> particles() {
        return new View();
    }

    /** Returns how many steps had been taken when the snapshot was made. */
    public long steps() {
        return frame.clock().step();
    }

    /** Writes a file, either completely or not at all. Its name chooses the format, as in {@link Recorder#to(Path)}. */
    public void write(Path file) throws IOException {
        new Target(file).write(List.of(frame).iterator());
    }

    Frame frame() {
        return frame;
    }

    @Override
    public void close() {
        frame.close();
    }

    private final class View extends AbstractList<Particle> implements RandomAccess {
        @Override
        public Particle get(int index) {
            return frame.storage().particle(Objects.checkIndex(index, frame.count()));
        }

        @Override
        public int size() {
            return frame.count();
        }
    }
}
