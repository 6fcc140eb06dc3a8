package dev.lockstep.random.warp;

import static dev.lockstep.random.warp.WarpParameters.LANES;

import dev.lockstep.random.Philox;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.host.Workers;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;

/**
 * Searches for parameter sets. It draws numbered candidates from a seed, keeps those with full period, and ranks them.
 */
public final class ParameterSearch {
    /**
     * A set with full period.
     *
     * @param candidate its number among the seed's candidates
     * @param diffusion the steps until one set bit has become 45% of the state, as a mean over the lanes
     * @param weight the terms in its characteristic polynomial
     */
    public record Found(WarpParameters set, long candidate, double diffusion, int weight) {}

    private static final double DIFFUSED = 0.45;
    private static final int BATCH_PER_THREAD = 32;

    /**
     * Quick diffusion ranks first. Ties go to the polynomial with nearest to half of all terms, because one with few
     * terms would show as a short linear relation between outputs.
     */
    private static final Comparator<Found> BEST_FIRST = Comparator.comparingDouble(Found::diffusion)
            .thenComparingInt(found -> Math.abs(2 * found.weight() - found.set().stateBits()));

    private ParameterSearch() {}

    /**
     * The first {@code count} sets of a seed, best first, whatever the number of threads. If the monitor cancels, those
     * found so far.
     *
     * @throws IllegalArgumentException if no set has that many bits
     */
    public static List<Found> run(int stateBits, long seed, int count, int threads, Monitor monitor) {
        WarpParameters.checkStateBits(stateBits);
        var workers = new Workers(threads);
        var found = new ConcurrentSkipListMap<Long, Found>();
        int batch = BATCH_PER_THREAD * threads;
        for (long next = 0; found.size() < count && !monitor.cancelled(); next += batch) {
            long first = next;
            workers.forEach(batch, (_, index) -> {
                WarpParameters set = candidate(stateBits, seed, first + index);
                if (!monitor.cancelled() && set.hasFullPeriod()) {
                    found.put(
                            first + index,
                            new Found(
                                    set,
                                    first + index,
                                    diffusion(set),
                                    set.modulus().weight()));
                }
            });
            monitor.progress(Math.min(1, (double) found.size() / count));
        }
        return found.values().stream().limit(count).sorted(BEST_FIRST).toList();
    }

    /**
     * Draws a candidate. Three in four of its masks' bits are set: fewer would diffuse slowly, and with all the step is
     * singular.
     */
    static WarpParameters candidate(int stateBits, long seed, long number) {
        int[] rotations = new int[LANES];
        int[] masks = new int[LANES];
        int[] drawn = new int[4];
        for (int lane = 0; lane < LANES; lane++) {
            Philox.generate(seed, lane, stateBits, (int) number, (int) (number >>> Integer.SIZE), drawn);
            rotations[lane] = 1 + Integer.remainderUnsigned(drawn[0], Integer.SIZE - 1);
            masks[lane] = drawn[1] | drawn[2];
        }
        return new WarpParameters(stateBits, rotations, masks);
    }

    private static double diffusion(WarpParameters set) {
        return IntStream.range(0, LANES)
                .map(lane -> stepsToDiffuse(Recurrence.fromOneBit(set, lane)))
                .average()
                .orElseThrow();
    }

    private static int stepsToDiffuse(Recurrence words) {
        int steps = 0;
        for (; words.setBits() < DIFFUSED * words.set.stateBits(); steps++) {
            words.step();
        }
        return steps;
    }
}
