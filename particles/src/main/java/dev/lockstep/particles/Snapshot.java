package dev.lockstep.particles;

import dev.lockstep.io.TextInput;
import dev.lockstep.particles.format.ParticleCsvReader;
import dev.lockstep.particles.format.ParticleCsvWriter;
import dev.lockstep.particles.format.StateOutput;
import dev.lockstep.particles.state.Labels;
import dev.lockstep.particles.state.ParticleCollector;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.RunState;
import dev.lockstep.particles.state.Vec;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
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
    private final RunState state;
    private final List<String> leftOut;

    Snapshot(RunState state) {
        this(state, List.of());
    }

    private Snapshot(RunState state, List<String> leftOut) {
        this.state = state;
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
        double[] values = new double[ParticleColumns.MOTION + names.size()];
        try (var collector = new ParticleCollector(names)) {
            for (Particle particle : particles) {
                Vec.of(particle.position()).copyTo(values, ParticleColumns.X);
                Vec.of(particle.velocity()).copyTo(values, ParticleColumns.VX);
                for (int i = 0; i < names.size(); i++) {
                    String name = names.get(i);
                    values[ParticleColumns.MOTION + i] =
                            particle.preciseAttributes().getOrDefault(name, Attributes.defaultValue(name));
                }
                collector.add(particle.id(), values);
            }
            return new Snapshot(collector.finish(false, Labels.NONE));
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
        RunState state = ParticleCsvReader.read(input, leftOut::add);
        return new Snapshot(state, leftOut);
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
        return state.counters().step();
    }

    /** Writes a file, either completely or not at all. Its name chooses the format, as in {@link Recorder#to(Path)}. */
    public void write(Path file) throws IOException {
        new StateOutput(file).write(List.of(state).iterator());
    }

    /** Writes the particles to a stream as CSV, and leaves the stream open. */
    public void writeCsv(OutputStream out) throws IOException {
        ParticleCsvWriter.write(state, out);
    }

    RunState state() {
        return state;
    }

    @Override
    public void close() {
        state.close();
    }

    private final class View extends AbstractList<Particle> implements RandomAccess {
        @Override
        public Particle get(int index) {
            return state.storage().particle(Objects.checkIndex(index, state.count()));
        }

        @Override
        public int size() {
            return state.count();
        }
    }
}
