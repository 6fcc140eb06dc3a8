package dev.lockstep.life;

import dev.lockstep.life.census.soup.SoupSymmetry;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The service interface behind a {@link SoupSearch}, for code that counts soups somewhere else, as the Spark module does.
 * To take a census you need only {@code SoupSearch}.
 *
 * <p>A distributed backend cuts a range into parts, has a {@link #local} backend count each part on a worker, and
 * {@linkplain Census#merge merges} the results. {@link SoupSearch#of(CensusBackend)} makes a search of it. One thread
 * uses a backend at a time.
 */
public interface CensusBackend extends AutoCloseable {
    /** The backend that counts on this machine. It takes and checks the arguments of {@link SoupSearch#of(Rule, String, SoupSearchOptions)}. */
    static CensusBackend local(Rule rule, String symmetry, SoupSearchOptions options) {
        return new LocalCensusBackend(rule, SoupSymmetry.parse(symmetry), options);
    }

    /**
     * Counts a range of soups. If the monitor cancels, the result has the soups from the first up to some number.
     *
     * @param minLifespan soups with a shorter lifespan may be left out of {@link Census#longestLived}, which saves measuring
     *     them. Pass 0, or the {@link Census#lifespanThreshold} of a census that the result will be merged with.
     * @param checkpoints if present, receives the census so far from time to time, on the calling thread
     */
    Census count(SoupRange range, long minLifespan, Monitor monitor, Optional<Consumer<Census>> checkpoints);

    /** See {@link SoupSearch#device}. */
    Device device();

    /** See {@link SoupSearch#reason}. */
    String reason();

    @Override
    void close();
}
