package dev.lockstep.life.engine.auto;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Forecasts how much work a HashLife engine still has to do, from the work of the steps that it has taken.
 *
 * <p>Work is counted in subproblems, which depends neither on the device nor on the JIT. It is taken to grow as a power of
 * the generations. The exponent is 1 if nothing repeats, and falls towards 0 as more and more does.
 */
final class HashLifeForecast {
    /** The length of a first step, which stands in for one that has not ended yet. */
    private static final double FIRST_STEP = 16;

    /** With a smaller exponent the formula of {@link #subproblemsFor} loses its precision, and its value no longer moves. */
    private static final double MIN_EXPONENT = 1e-3;

    /** The totals at the end of a step. */
    private record Sample(double generations, double subproblems) {}

    /** The samples from the last one that is at most half as far into the run as the newest. */
    private final Deque<Sample> samples = new ArrayDeque<>();

    private double longestStep = FIRST_STEP / 2;
    private double solved;
    private double rate;

    /** Records the engine's totals after a step has ended or been cancelled. */
    void recordStep(double generations, long subproblems) {
        double step = generations - (samples.isEmpty() ? 0 : samples.getLast().generations);
        longestStep = Math.max(longestStep, step);
        // A viewer's steps are many and short, and a sample for each would not make the forecast better.
        if (step <= generations / 64) {
            return;
        }
        samples.add(new Sample(generations, Math.max(1, subproblems)));
        Sample oldest = samples.removeFirst();
        while (!samples.isEmpty() && samples.getFirst().generations <= generations / 2) {
            oldest = samples.removeFirst();
        }
        samples.addFirst(oldest);
    }

    /** Records a time slice, after which the engine had solved this many subproblems in all. */
    void recordSlice(long subproblems, double seconds) {
        if (subproblems > solved && seconds > 0) {
            rate = (subproblems - solved) / seconds;
        }
        solved = subproblems;
    }

    /** The subproblems that the engine has solved. */
    double solved() {
        return solved;
    }

    /** The subproblems a second in the last slice, or 0 if there has been none. */
    double rate() {
        return rate;
    }

    /** Estimates the subproblems that some more generations will take. */
    double subproblemsFor(double generations) {
        Sample first = samples.size() < 2 ? new Sample(0, 0) : samples.getFirst();
        Sample last = samples.isEmpty() ? first : samples.getLast();
        double perGeneration =
                samples.isEmpty() ? 0 : (last.subproblems - first.subproblems) / (last.generations - first.generations);
        // The step in progress is at most twice as long as any before. It may already have cost more than that
        // suggests.
        double inProgress = (solved - last.subproblems) / (2 * longestStep);
        if (inProgress > perGeneration || samples.size() < 2) {
            return Math.max(inProgress, perGeneration) * generations;
        }
        double exponent = Math.clamp(
                StrictMath.log(last.subproblems / first.subproblems)
                        / StrictMath.log(last.generations / first.generations),
                MIN_EXPONENT,
                1);
        return perGeneration
                * last.generations
                * StrictMath.expm1(exponent * StrictMath.log1p(generations / last.generations))
                / exponent;
    }

    /** Estimates the seconds that some more generations will take at the rate of the last slice. */
    double secondsFor(double generations) {
        return rate == 0 ? 0 : subproblemsFor(generations) / rate;
    }
}
