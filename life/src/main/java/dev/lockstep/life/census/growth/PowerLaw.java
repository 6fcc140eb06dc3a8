package dev.lockstep.life.census.growth;

import dev.lockstep.life.analysis.EngineRun;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Gives growth that is not linear Catagolue's name, from the slope of the log of the cumulative population against the log of
 * time.
 *
 * <p>The definition takes the population every 128 generations, 8,000 times. That can take hours, so the run ends once its
 * slope is clearly within one class, or its work passes a limit, and the remaining samples are extrapolated.
 */
final class PowerLaw {
    private static final int STEP = 128;
    private static final int SAMPLES = 8000;

    /** The generation that the definition gives to the first sample. */
    private static final int START = 4800;

    /** Below this slope, against the number of the sample, the object does not grow. */
    private static final double MIN_GROWTH = 1.15;

    private static final double[] BOUNDS = {1.65, 2.1, 2.9};
    private static final List<String> NAMES = List.of("zz_REPLICATOR", "zz_LINEAR", "zz_EXPLOSIVE", "zz_QUADRATIC");

    private static final int FIRST_ESTIMATE = SAMPLES / 32;

    /** How much the slope may still rise after the first estimate. That halves each time that the run doubles. */
    private static final double FIRST_MARGIN = 0.16;

    /** An estimate is nearly always too low, since the object does not start from nothing. It may fall by this share of the margin. */
    private static final double FALLING_SHARE = 0.1;

    /** The limit on the sum of the samples, which measures the work. */
    private static final double MAX_SUM = 1 << 24;

    private static final int MIN_SAMPLES = 8;

    /** The sum of the samples up to each, plus one. */
    private final double[] sums = new double[SAMPLES];

    private static final double[] LOG_NUMBERS = logs(i -> i + 1);
    private static final double[] LOG_TIMES = logs(i -> START + (double) STEP * i);

    private final EngineRun run;
    private int taken;
    private double slopeByNumber;
    private double slopeByTime;

    /** Runs a pattern for long enough to make a first estimate. */
    PowerLaw(EngineRun run) {
        this.run = run;
        sampleUpTo(FIRST_ESTIMATE);
    }

    private void sampleUpTo(int count) {
        for (; taken < count && (taken < MIN_SAMPLES || sums[taken - 1] <= MAX_SUM); taken++) {
            run.advance(STEP);
            sums[taken] = (taken == 0 ? 1 : sums[taken - 1]) + run.countCells();
        }
    }

    /**
     * Whether the growth is clearly slower than linear. The sum then grows by the same factor each time that the run doubles.
     * Under linear growth that factor rises from 2 to 4, and passes the values between them quickly.
     */
    boolean isSublinear() {
        double earlier = sums[taken / 2 - 1] / sums[taken / 4 - 1];
        double later = sums[taken - 1] / sums[taken / 2 - 1];
        return taken >= FIRST_ESTIMATE && Math.abs(later - 3) < 0.3 && Math.abs(later - earlier) < 0.15;
    }

    /**
     * Returns the name, or nothing if the pattern does not grow.
     *
     * @param age for how many generations it has been growing, which matters only if it is too large to be run for long
     */
    Optional<String> name(long age) {
        if (taken < FIRST_ESTIMATE) {
            extrapolateByAge((double) age / STEP);
            return nameIfChangedBy(0);
        }
        for (int planned = taken; ; planned *= 2) {
            sampleUpTo(planned);
            extrapolateBySimilarity();
            double margin = taken == SAMPLES || taken < planned ? 0 : FIRST_MARGIN * FIRST_ESTIMATE / taken;
            if (nameIfChangedBy(-FALLING_SHARE * margin).equals(nameIfChangedBy(margin))) {
                return nameIfChangedBy(0);
            }
        }
    }

    /** Lets the sum grow by the same factor each time that the run doubles. This keeps the pattern of a replicator's growth. */
    private void extrapolateBySimilarity() {
        double factor = StrictMath.sqrt(sums[taken - 1] / sums[taken / 4 - 1]);
        for (int i = taken; i < SAMPLES; i++) {
            sums[i] = factor * sums[(i - 1) / 2];
        }
        fit();
    }

    /** Lets the population follow the power of its age that fits the two halves of the run. */
    private void extrapolateByAge(double age) {
        int half = taken / 2;
        double early = sums[half - 1] / half;
        double late = (sums[taken - 1] - sums[half - 1]) / (taken - half);
        double lateAge = age + 0.75 * taken;
        double power = Math.clamp(StrictMath.log(late / early) / StrictMath.log(lateAge / (age + 0.25 * taken)), 0, 2);
        for (int i = taken; i < SAMPLES; i++) {
            sums[i] = sums[i - 1] + late * StrictMath.pow((age + i) / lateAge, power);
        }
        fit();
    }

    /** The name that the samples give, if their slopes are changed by some amount. */
    private Optional<String> nameIfChangedBy(double change) {
        if (slopeByNumber + change < MIN_GROWTH) {
            return Optional.empty();
        }
        double slope = slopeByTime + change;
        return Optional.of(NAMES.get(
                (int) Arrays.stream(BOUNDS).filter(bound -> slope >= bound).count()));
    }

    private void fit() {
        double[] logSums = logs(i -> sums[i]);
        slopeByNumber = slope(LOG_NUMBERS, logSums);
        slopeByTime = slope(LOG_TIMES, logSums);
    }

    private static double[] logs(IntToDoubleFunction values) {
        return IntStream.range(0, SAMPLES)
                .mapToDouble(values)
                .map(StrictMath::log)
                .toArray();
    }

    /** The slope of the least-squares line. */
    private static double slope(double[] xs, double[] ys) {
        double x = 0;
        double y = 0;
        double xx = 0;
        double xy = 0;
        for (int i = 0; i < SAMPLES; i++) {
            x += xs[i];
            y += ys[i];
            xx += xs[i] * xs[i];
            xy += xs[i] * ys[i];
        }
        return (SAMPLES * xy - x * y) / (SAMPLES * xx - x * x);
    }
}
