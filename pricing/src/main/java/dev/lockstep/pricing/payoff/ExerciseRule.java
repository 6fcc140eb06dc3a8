package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Recorder;
import java.util.ArrayList;
import java.util.List;

/**
 * When to exercise an option that is in the money: where exercising a date later would pay less on average, and a fitted
 * polynomial says that holding it gains nothing. Each table has an entry for each date.
 */
final class ExerciseRule {
    /**
     * After the constant, each term is an earlier one times a factor. With x and y the factors, they are x to x⁴; y times 1
     * to x³; y², x y² and y³.
     */
    private static final int[] EARLIER = {0, 0, 1, 2, 3, 0, 5, 6, 7, 5, 9, 9};

    private static final int[] FACTOR = {0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1};

    private static final int TERMS_OF_ONE_FACTOR = 5;

    /** What waiting one date loses is {@code lossSlope × price + loss}. */
    final double[] lossSlope;

    final double[] loss;

    /** {@code scale × factor + offset} takes the fitted range to -1 to 1. Outside it, the nearer end decides. */
    final double[][] scale;

    final double[][] offset;

    final double[][] coefficients;

    /** The holding that comes closest to the option's payment, if it is sold when the option stops. */
    double cash;

    double shares;

    ExerciseRule(int dates, int factors) {
        lossSlope = new double[dates];
        loss = new double[dates];
        scale = new double[factors][dates];
        offset = new double[factors][dates];
        coefficients = new double[factors == 1 ? TERMS_OF_ONE_FACTOR : EARLIER.length][dates];
    }

    /** What holding gains by the polynomial of a date, whose terms are filled in on the way. */
    double worth(int date, double first, double second, double[] terms) {
        int last = scale.length - 1;
        double x = within(scale[0][date] * first + offset[0][date]);
        double y = within(scale[last][date] * second + offset[last][date]);
        terms[0] = 1;
        double worth = coefficients[0][date];
        for (int term = 1; term < coefficients.length; term++) {
            terms[term] = terms[EARLIER[term]] * (FACTOR[term] == 0 ? x : y);
            worth += terms[term] * coefficients[term][date];
        }
        return worth;
    }

    private static double within(double scaled) {
        return scaled > 1 ? 1 : scaled < -1 ? -1 : scaled;
    }

    /** Inside the loop over dates: a number where the option is to be exercised, and else 0. */
    Real choose(Recorder recorder, Real price, List<Real> state, Real number) {
        var scaled = new ArrayList<Real>();
        for (int factor = 0; factor < state.size(); factor++) {
            scaled.add(state.get(factor)
                    .fma(recorder.series(scale[factor]), recorder.series(offset[factor]))
                    .atLeast(-1)
                    .atMost(1));
        }
        var terms = new ArrayList<>(List.of(recorder.constant(1)));
        Real worth = recorder.series(coefficients[0]);
        for (int term = 1; term < coefficients.length; term++) {
            terms.add(terms.get(EARLIER[term]).times(scaled.get(FACTOR[term])));
            worth = terms.getLast().fma(recorder.series(coefficients[term]), worth);
        }
        Real zero = recorder.constant(0);
        return price.fma(recorder.series(lossSlope), recorder.series(loss))
                .ifPositive(worth.ifPositive(zero, number), zero);
    }
}
