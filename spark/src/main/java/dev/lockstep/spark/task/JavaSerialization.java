package dev.lockstep.spark.task;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;

/**
 * Converts tasks' inputs and outcomes to and from byte arrays. Spark's own serializer then sees only byte arrays, so the
 * user's context may have any, even Kryo with {@code spark.kryo.registrationRequired}.
 *
 * <p>Both ends run the same jar and nothing is stored, so the bytes need no version. The helper in Spark's Commons Lang
 * would not do: it resolves classes with Spark's class loader, which cannot see a submitted jar.
 */
public final class JavaSerialization {
    private JavaSerialization() {}

    public static byte[] toBytes(Serializable value) {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Reads what {@link #toBytes} wrote in the same Spark application. The caller must know its type. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public static <T extends Serializable> T fromBytes(byte[] bytes) {
        try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            return (T) in.readObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("the driver and the executors must run the same release", e);
        }
    }
}
