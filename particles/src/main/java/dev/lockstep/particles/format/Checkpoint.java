package dev.lockstep.particles.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.particles.Layout;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.state.Clock;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Frame;
import dev.lockstep.particles.state.Placement;
import dev.lockstep.particles.state.Storage;
import dev.lockstep.particles.toml.SceneReader;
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
import java.util.Locale;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * A run's whole state, with its scene. After the magic text comes a big-endian header: version, clock, capacity, count,
 * columns, the scene as TOML, and a CRC-32C. Then each column follows in little-endian words, and a CRC-32C of the whole.
 */
public final class Checkpoint {
    public static final String EXTENSION = "ckpt";

    private static final byte[] MAGIC = "lockstep particles\n".getBytes(UTF_8);
    private static final int VERSION = 1;
    private static final int PIECE_WORDS = 1 << 14;

    private Checkpoint() {}

    static void write(Frame frame, OutputStream stream) throws IOException {
        var checked = new CheckedOutputStream(new BufferedOutputStream(stream), new CRC32C());
        var out = new DataOutputStream(checked);
        Clock clock = frame.clock();
        out.write(MAGIC);
        out.writeInt(VERSION);
        for (long value : new long[] {clock.seed(), clock.step(), clock.nextId(), clock.dropped()}) {
            out.writeLong(value);
        }
        out.writeInt(frame.capacity());
        out.writeInt(frame.count());
        out.writeBoolean(frame.columns().ids());
        out.writeByte(frame.columns().attributes().size());
        for (String name : frame.columns().attributes()) {
            out.writeUTF(name);
        }
        byte[] scene = frame.scene().toToml().getBytes(UTF_8);
        out.writeInt(scene.length);
        out.write(scene);
        out.writeInt((int) checked.getChecksum().getValue());
        var binary = new Binary(checked);
        for (int column = 0; column < frame.columns().count(); column++) {
            binary.putColumns(frame, column, 1);
        }
        binary.flush();
        out.writeInt((int) checked.getChecksum().getValue());
        out.flush();
    }

    public static Frame read(Path file) throws IOException {
        try (InputStream raw = new BufferedInputStream(Files.newInputStream(file))) {
            boolean zipped = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
            return read(new CheckedInputStream(zipped ? new GZIPInputStream(raw) : raw, new CRC32C()), file);
        } catch (EOFException | UTFDataFormatException | ZipException e) {
            throw new IOException(file + " is damaged or cut short", e);
        }
    }

    private static Frame read(CheckedInputStream checked, Path file) throws IOException {
        var in = new DataInputStream(checked);
        if (!Arrays.equals(in.readNBytes(MAGIC.length), MAGIC)) {
            throw new IOException(file + " is not a checkpoint of particles");
        }
        int version = in.readInt();
        if (version != VERSION) {
            throw new IOException(
                    file + " is a checkpoint of version " + version + ", and this Lockstep reads version " + VERSION);
        }
        var clock = new Clock(in.readLong(), in.readLong(), in.readLong(), in.readLong());
        int capacity = in.readInt();
        int count = in.readInt();
        boolean ids = in.readBoolean();
        var names = new ArrayList<String>();
        for (int left = in.readUnsignedByte(); left > 0; left--) {
            names.add(in.readUTF());
        }
        byte[] text = in.readNBytes(Math.clamp(in.readInt(), 0, SceneReader.MAX_LENGTH));
        requireIntact(checked, file);
        Scene scene = SceneReader.parse(new String(text, UTF_8), file + " (its scene)");
        var storage = new Storage(new Placement(new Columns(names, ids), Layout.SOA, count));
        try {
            readColumns(in, storage, count);
            requireIntact(checked, file);
            return new Frame(storage, count, scene, clock, capacity);
        } catch (IOException | RuntimeException e) {
            storage.close();
            throw e;
        }
    }

    private static void readColumns(DataInputStream in, Storage storage, int count) throws IOException {
        byte[] bytes = new byte[PIECE_WORDS * Integer.BYTES];
        ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        for (int column = 0; column < storage.columns().count(); column++) {
            for (int slot = 0; slot < count; slot += PIECE_WORDS) {
                int piece = Math.min(PIECE_WORDS, count - slot);
                in.readFully(bytes, 0, piece * Integer.BYTES);
                for (int i = 0; i < piece; i++) {
                    storage.setWord(column, slot + i, words.getInt(i * Integer.BYTES));
                }
            }
        }
    }

    private static void requireIntact(CheckedInputStream checked, Path file) throws IOException {
        int computed = (int) checked.getChecksum().getValue();
        if (new DataInputStream(checked).readInt() != computed) {
            throw new IOException(file + " is damaged: its checksum does not match");
        }
    }
}
