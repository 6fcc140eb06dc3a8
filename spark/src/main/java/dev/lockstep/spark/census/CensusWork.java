package dev.lockstep.spark.census;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.life.Census;
import dev.lockstep.life.CensusBackend;
import dev.lockstep.life.Rule;
import dev.lockstep.life.SoupRange;
import dev.lockstep.life.SoupSearchOptions;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Profile;
import dev.lockstep.spark.task.Bytes;
import dev.lockstep.spark.task.Report;
import dev.lockstep.spark.task.Slot;
import dev.lockstep.spark.task.Toolbox;
import dev.lockstep.spark.task.Work;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Optional;

/** The work of a census's Spark tasks: each counts one range of soups on its executor, and the results are merged. */
record CensusWork(String rule, String symmetry, String device, boolean verification) implements Work {
    /** This executor's backends, which stay open between tasks. */
    private static final Toolbox<CensusBackend> BACKENDS = new Toolbox<>(CensusBackend::close);

    /**
     * The input of one task.
     *
     * @param minLifespan the tenth-longest lifespan of the census so far. The task need not measure shorter ones.
     */
    record Input(SoupRange range, long minLifespan) implements Serializable {}

    /** The result of one or more tasks: a census, as the text of a census file. */
    record Result(String text) implements Serializable {
        static Result of(Census census) {
            var bytes = new ByteArrayOutputStream();
            try {
                census.write(bytes);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return new Result(bytes.toString(UTF_8));
        }

        Census census() {
            try {
                return Census.read(new ByteArrayInputStream(text.getBytes(UTF_8)), "a task's census");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        Result merge(Result other) {
            return of(census().merge(other.census()));
        }
    }

    @Override
    public Report run(byte[] bytes, Slot slot) {
        Input input = fromBytes(bytes, Input.class);
        return BACKENDS.use(
                this,
                Device.parse(device),
                slot,
                chosen -> openBackend(chosen, slot.threads()),
                (double) input.range().count(),
                backend -> toBytes(Result.of(
                        backend.count(input.range(), input.minLifespan(), slot.monitor(), Optional.empty()))));
    }

    private CensusBackend openBackend(Device chosen, int threads) {
        return CensusBackend.local(
                Rule.parse(rule),
                symmetry,
                SoupSearchOptions.DEFAULT
                        .withDevice(chosen)
                        .withThreads(threads)
                        .withVerification(verification)
                        .withProfile(new Profile()));
    }

    @Override
    public byte[] merge(byte[] one, byte[] other) {
        return toBytes(fromBytes(one, Result.class).merge(fromBytes(other, Result.class)));
    }

    /** Serializes an input or a result, which a {@link Work} takes and returns as bytes. */
    static byte[] toBytes(Serializable value) {
        return Bytes.of(value, (out, _) -> {
            try (var objects = new ObjectOutputStream(out)) {
                objects.writeObject(value);
            }
        });
    }

    static <T> T fromBytes(byte[] bytes, Class<T> type) {
        return Bytes.parse(bytes, in -> {
            try (var objects = new ObjectInputStream(in)) {
                return type.cast(objects.readObject());
            } catch (ClassNotFoundException e) {
                throw new IOException(e);
            }
        });
    }
}
