package dev.lockstep.spark.task;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Spark carries only byte arrays for us, so any serializer that a context is set to will do. Both ends run the same jar,
 * and nothing is stored, so these encodings have no version.
 */
public final class Bytes {
    /** Writes one value. */
    public interface Writer<T> {
        void write(DataOutputStream out, T value) throws IOException;
    }

    /** Reads what a {@link Writer} wrote. */
    public interface Reader<T> {
        T read(DataInputStream in) throws IOException;
    }

    private Bytes() {}

    public static <T> byte[] of(T value, Writer<T> writer) {
        var bytes = new ByteArrayOutputStream();
        try {
            writer.write(new DataOutputStream(bytes), value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static <T> T parse(byte[] bytes, Reader<T> reader) {
        try {
            return reader.read(new DataInputStream(new ByteArrayInputStream(bytes)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static <T> byte[] ofMap(SortedMap<Integer, T> values, Writer<T> writer) {
        return of(
                values,
                (out, _) -> writeList(out, values.entrySet(), (_, entry) -> {
                    out.writeInt(entry.getKey());
                    writer.write(out, entry.getValue());
                }));
    }

    public static <T> SortedMap<Integer, T> parseMap(byte[] bytes, Reader<T> reader) {
        return parse(bytes, in -> {
            var values = new TreeMap<Integer, T>();
            for (int left = in.readInt(); left > 0; left--) {
                values.put(in.readInt(), reader.read(in));
            }
            return values;
        });
    }

    public static <T> void writeList(DataOutputStream out, Collection<T> values, Writer<T> writer) throws IOException {
        out.writeInt(values.size());
        for (T value : values) {
            writer.write(out, value);
        }
    }

    public static <T> List<T> readList(DataInputStream in, Reader<T> reader) throws IOException {
        var values = new ArrayList<T>();
        for (int left = in.readInt(); left > 0; left--) {
            values.add(reader.read(in));
        }
        return values;
    }

    public static void writeArray(DataOutputStream out, byte[] array) throws IOException {
        out.writeInt(array.length);
        out.write(array);
    }

    public static byte[] readArray(DataInputStream in) throws IOException {
        var array = new byte[in.readInt()];
        in.readFully(array);
        return array;
    }
}
