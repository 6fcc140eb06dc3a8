package dev.lockstep.spark.census;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.life.Census;
import dev.lockstep.life.CensusBackend;
import dev.lockstep.life.Rule;
import dev.lockstep.life.SoupRange;
import dev.lockstep.life.SoupSearchOptions;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Profile;
import dev.lockstep.spark.task.BackendPool;
import dev.lockstep.spark.task.TaskFunction;
import dev.lockstep.spark.task.TaskOutcome;
import dev.lockstep.spark.task.TaskResources;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Optional;

/** What each task of a census does: it counts one range of soups on its executor. */
record CensusFunction(String rule, String symmetry, String device, boolean verification)
        implements TaskFunction<CensusFunction.Input, CensusFunction.Result> {
    /** This executor's backends, which stay open between tasks. */
    private static final BackendPool<CensusBackend> BACKENDS = new BackendPool<>(CensusBackend::close);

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
    }

    @Override
    public TaskOutcome.Success<Result> run(Input input, TaskResources resources) {
        return BACKENDS.run(
                this,
                Device.parse(device),
                resources,
                chosen -> openBackend(chosen, resources.threads()),
                (double) input.range().count(),
                backend -> Result.of(
                        backend.count(input.range(), input.minLifespan(), resources.monitor(), Optional.empty())));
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
    public Result merge(Result one, Result other) {
        return Result.of(one.census().merge(other.census()));
    }
}
