package dev.lockstep.random;

import dev.lockstep.random.warp.ParameterSearch;
import dev.lockstep.random.warp.WarpParameters;
import dev.lockstep.runtime.Monitor;
import java.util.List;

/**
 * Finds new parameter sets for the warp generator. Every set that it returns is proved to have full period, but has had no
 * statistical test.
 */
public final class GeneratorSearch {
    /** The sizes of state that a warp generator can have, in bits. */
    public static final List<Integer> STATE_BITS = WarpParameters.STATE_BITS;

    /**
     * A parameter set with full period.
     *
     * @param parameters the set as text, which {@link Generator#of} reads
     * @param candidate its number among the candidates that the seed gives
     * @param diffusion the mean number of steps in which one set bit becomes 45% of the state. Fewer is better.
     * @param weight the number of terms in its characteristic polynomial. Nearer to half of the state's bits is better.
     */
    public record Result(String parameters, long candidate, double diffusion, int weight) {}

    private GeneratorSearch() {}

    /**
     * Finds the first {@code count} sets among a seed's candidates, and returns them best first. The result does not depend on
     * the number of threads. If the monitor cancels the search, it returns the sets found so far.
     *
     * @throws IllegalArgumentException if the size is not in {@link #STATE_BITS}, or if {@code count} or {@code threads} is
     *     below 1
     */
    public static List<Result> find(int stateBits, long seed, int count, int threads, Monitor monitor) {
        if (count < 1) {
            throw new IllegalArgumentException("a search finds at least one set, not " + count);
        }
        return ParameterSearch.run(stateBits, seed, count, threads, monitor).stream()
                .map(found -> new Result(found.set().toString(), found.candidate(), found.diffusion(), found.weight()))
                .toList();
    }
}
