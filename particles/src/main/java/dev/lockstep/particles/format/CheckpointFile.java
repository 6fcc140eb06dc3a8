package dev.lockstep.particles.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.particles.Floats;
import dev.lockstep.particles.Layout;
import dev.lockstep.particles.scene.SceneSpec;
import dev.lockstep.particles.state.Labels;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.ParticleStorage;
import dev.lockstep.particles.state.RunCounters;
import dev.lockstep.particles.state.RunState;
import dev.lockstep.particles.state.StorageMap;
import dev.lockstep.particles.toml.SceneReader;
import dev.lockstep.particles.toml.SceneWriter;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UTFDataFormatException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Reads and writes checkpoints, which hold a run's whole state and its scene.
 *
 * <p>The magic text is followed by a big-endian header: the version, counters, capacity, substeps, particle count,
 * columns, the scene as TOML, and a CRC-32C. Then come the columns in little-endian 64-bit words, the labels, and a
 * CRC-32C of the whole file.
 */
public final class CheckpointFile {
    public static final String EXTENSION = "ckpt";

    private static final byte[] MAGIC = "lockstep particles\n".getBytes(UTF_8);
    private static final int VERSION = 2;

    /** Version 1 stores floats, and splits an id into two 32-bit columns. */
    private static final int FLOAT_VERSION = 1;

    private static final int PIECE_WORDS = 1 << 14;

    private CheckpointFile() {}

    static void write(RunState state, OutputStream stream) throws IOException {
        var checked = new CheckedOutputStream(new BufferedOutputStream(stream), new CRC32C());
        var out = new DataOutputStream(checked);
        RunCounters counters = state.counters();
        out.write(MAGIC);
        out.writeInt(VERSION);
        for (long value : new long[] {counters.seed(), counters.step(), counters.nextId(), counters.dropped()}) {
            out.writeLong(value);
        }
        out.writeInt(state.capacity());
        out.writeInt(state.substeps());
        out.writeInt(state.count());
        out.writeBoolean(state.columns().ids());
        out.writeByte(state.columns().attributes().size());
        for (String name : state.columns().attributes()) {
            out.writeUTF(name);
        }
        writeText(SceneWriter.text(state.scene()), out);
        out.writeInt((int) checked.getChecksum().getValue());
        var binary = new LittleEndianWriter(checked);
        for (int column = 0; column < state.columns().count(); column++) {
            binary.putColumns(state, column, 1);
        }
        binary.flush();
        writeLabels(state.labels(), out);
        out.writeInt((int) checked.getChecksum().getValue());
        out.flush();
    }

    private static void writeLabels(Labels labels, DataOutputStream out) throws IOException {
        out.writeInt(labels.titles().size());
        for (String title : labels.titles()) {
            writeText(title, out);
        }
        out.writeInt(labels.rows().size());
        for (Labels.Row row : labels.rows()) {
            out.writeLong(row.id());
            for (String cell : row.cells()) {
                writeText(cell, out);
            }
        }
    }

    private static void writeText(String text, DataOutputStream out) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    public static RunState read(Path file) throws IOException {
        try (InputStream raw = new BufferedInputStream(Files.newInputStream(file))) {
            boolean zipped = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
            return read(new CheckedInputStream(zipped ? new GZIPInputStream(raw) : raw, new CRC32C()), file);
        } catch (EOFException | UTFDataFormatException | ZipException e) {
            throw new IOException(file + " is damaged or cut short", e);
        }
    }

    private static RunState read(CheckedInputStream checked, Path file) throws IOException {
        var in = new DataInputStream(checked);
        if (!Arrays.equals(in.readNBytes(MAGIC.length), MAGIC)) {
            throw new IOException(file + " is not a checkpoint of particles");
        }
        int version = in.readInt();
        if (version != VERSION && version != FLOAT_VERSION) {
            throw new IOException(file + " is a checkpoint of version " + version
                    + ", and this Lockstep reads up to version " + VERSION);
        }
        var counters = new RunCounters(in.readLong(), in.readLong(), in.readLong(), in.readLong());
        int capacity = in.readInt();
        int substeps = version == FLOAT_VERSION ? 1 : in.readInt();
        int count = in.readInt();
        boolean ids = in.readBoolean();
        var names = new ArrayList<String>();
        for (int left = in.readUnsignedByte(); left > 0; left--) {
            names.add(in.readUTF());
        }
        String text = readText(in);
        requireIntact(checked, file);
        SceneSpec scene = SceneReader.parse(text, file + " (its scene)");
        var storage = new ParticleStorage(new StorageMap(new ParticleColumns(names, ids), Layout.SOA, count));
        try {
            readColumns(in, storage, count, version == FLOAT_VERSION);
            Labels labels = version == FLOAT_VERSION ? Labels.NONE : readLabels(in);
            requireIntact(checked, file);
            return new RunState(storage, count, scene, counters, capacity, substeps, labels);
        } catch (IOException | RuntimeException e) {
            storage.close();
            throw e;
        }
    }

    private static void readColumns(DataInputStream in, ParticleStorage storage, int count, boolean floats)
            throws IOException {
        int size = floats ? Float.BYTES : Double.BYTES;
        int doubles = storage.columns().doubles();
        int columns = storage.columns().count() + (floats && storage.columns().ids() ? 1 : 0);
        ByteBuffer words = ByteBuffer.allocate(PIECE_WORDS * size).order(ByteOrder.LITTLE_ENDIAN);
        for (int column = 0; column < columns; column++) {
            for (int slot = 0; slot < count; slot++) {
                if (slot % PIECE_WORDS == 0) {
                    in.readFully(words.clear().array(), 0, Math.min(PIECE_WORDS, count - slot) * size);
                }
                if (!floats) {
                    storage.setWord(column, slot, words.getLong());
                } else if (column < doubles) {
                    storage.set(column, slot, words.getFloat());
                } else {
                    long half = Integer.toUnsignedLong(words.getInt());
                    storage.setId(slot, column == doubles ? half : storage.id(slot) | half << Integer.SIZE);
                }
            }
        }
        // Each float becomes the double of its decimal form, which is how it was exported and how the scene's numbers
        // were written.
        IntStream.range(0, floats ? count : 0).parallel().forEach(slot -> {
            for (int column = 0; column < doubles; column++) {
                storage.set(column, slot, Floats.widen((float) storage.get(column, slot)));
            }
        });
    }

    private static Labels readLabels(DataInputStream in) throws IOException {
        List<String> titles = readTexts(in, in.readInt());
        var rows = new ArrayList<Labels.Row>();
        for (int left = in.readInt(); left > 0; left--) {
            rows.add(new Labels.Row(in.readLong(), readTexts(in, titles.size())));
        }
        return new Labels(titles, rows);
    }

    private static List<String> readTexts(DataInputStream in, int count) throws IOException {
        var texts = new ArrayList<String>();
        while (texts.size() < count) {
            texts.add(readText(in));
        }
        return List.copyOf(texts);
    }

    private static String readText(DataInputStream in) throws IOException {
        return new String(in.readNBytes(Math.clamp(in.readInt(), 0, SceneReader.MAX_LENGTH)), UTF_8);
    }

    private static void requireIntact(CheckedInputStream checked, Path file) throws IOException {
        int computed = (int) checked.getChecksum().getValue();
        if (new DataInputStream(checked).readInt() != computed) {
            throw new IOException(file + " is damaged: its checksum does not match");
        }
    }
}
