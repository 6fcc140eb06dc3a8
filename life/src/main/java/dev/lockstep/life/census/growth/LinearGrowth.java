package dev.lockstep.life.census.growth;

import dev.lockstep.life.census.soup.Digests;
import java.util.Optional;
import java.util.function.IntUnaryOperator;

/**
 * Gives linear growth Catagolue's name, which is {@code yl}p{@code _}q{@code _}m{@code _}hash.
 *
 * <p>Let P(i) be the population in generation i. Then p is the least lag at which P(i + p) − P(i) has period p, and q is the
 * least period of that difference. With d = P(i + q) − P(i) for i from 0 to p − 1, m is the sum of d, and the hash is the MD5
 * of the sums of d² and d³, joined by {@code #}. The sums wrap at 32 bits.
 */
final class LinearGrowth {
    /** Periods are below this, and must hold for this many generations. */
    static final int SPAN = 4800;

    private final IntUnaryOperator populations;

    private LinearGrowth(IntUnaryOperator populations) {
        this.populations = populations;
    }

    /** Returns the name, or nothing if there is no linear growth with a period below a bound. It reads no more generations than it must. */
    static Optional<String> name(IntUnaryOperator populations, int periodBound) {
        return new LinearGrowth(populations).name(periodBound);
    }

    private Optional<String> name(int periodBound) {
        int p = 1;
        while (p < periodBound && !repeats(p, p)) {
            p++;
        }
        if (p == periodBound) {
            return Optional.empty();
        }
        int q = 1;
        while (!repeats(p, q)) {
            q++;
        }
        int sum = 0;
        int squares = 0;
        int cubes = 0;
        for (int i = 0; i < p; i++) {
            int gain = gain(i, q);
            sum += gain;
            squares += gain * gain;
            cubes += gain * gain * gain;
        }
        return sum <= 0
                ? Optional.empty()
                : Optional.of("yl" + p + "_" + q + "_" + sum + "_" + Digests.md5(squares + "#" + cubes));
    }

    private boolean repeats(int lag, int period) {
        for (int i = 0; i < SPAN; i++) {
            if (gain(i, lag) != gain(i + period, lag)) {
                return false;
            }
        }
        return true;
    }

    private int gain(int generation, int lag) {
        return populations.applyAsInt(generation + lag) - populations.applyAsInt(generation);
    }
}
