package dev.lockstep.life;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Difference;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.auto.LoadedEngine;
import dev.lockstep.runtime.MismatchException;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import java.math.BigInteger;

/**
 * Verifies a run by keeping a second engine in step with the first. If they differ, it finds the first generation and
 * cell at which they do.
 */
final class EngineVerifier implements AutoCloseable {
    private final Job job;
    private final BigInteger firstGeneration;
    private final LoadedEngine first;
    private final LoadedEngine second;

    /** The last generation, counted from the start, at which the engines agreed. It is -1 before the first check. */
    private long agreed = -1;

    EngineVerifier(Job job, BigInteger firstGeneration, LoadedEngine first, LoadedEngine second) {
        this.job = job;
        this.firstGeneration = firstGeneration;
        this.first = first;
        this.second = second;
    }

    /** Says which engine has verified a run of the given length, and how far. */
    String describe(long generations) {
        if (agreed < 0) {
            return "not verified";
        }
        String limit = agreed == generations
                ? ""
                : " only up to generation " + firstGeneration.add(BigInteger.valueOf(agreed));
        return "verified by " + second.choice() + limit;
    }

    /**
     * Advances the second engine to the first one's generation, and compares them.
     *
     * @return false if the monitor cancelled the check
     * @throws MismatchException if they differ
     */
    boolean check(long generations, Monitor monitor) {
        try {
            if (!advanceTo(second.stepper(), generations, monitor)) {
                return false;
            }
        } catch (UnavailableException e) {
            throw cannotVerify(e);
        }
        if (!first.stepper().summary().equals(second.stepper().summary())) {
            throw new MismatchException(
                    first.choice() + " and " + second.choice() + " " + locateDifference(generations, monitor));
        }
        agreed = generations;
        return true;
    }

    /**
     * Finds the first differing generation by bisection, running fresh engines from the start each time. Single steps
     * from a saved state would be quicker, but would not use the kernels that take many generations at once.
     */
    private String locateDifference(long differing, Monitor monitor) {
        String found = describeDifference(first.stepper(), second.stepper(), differing);
        long same = agreed;
        long other = differing;
        while (other - same > 1) {
            long middle = same + (other - same) / 2;
            try (Stepper a = first.opener().apply(job);
                    Stepper b = second.opener().apply(job)) {
                if (!advanceTo(a, middle, monitor) || !advanceTo(b, middle, monitor)) {
                    return "differ at or before " + found;
                }
                if (a.summary().equals(b.summary())) {
                    same = middle;
                } else {
                    other = middle;
                    found = describeDifference(a, b, middle);
                }
            } catch (UnavailableException noRoomForTwoMore) {
                return "differ at or before " + found;
            }
        }
        return "first differ at " + found;
    }

    /** Rewords a failure to show that verifying caused it, since the run itself may well be possible. */
    static UnavailableException cannotVerify(UnavailableException cause) {
        return cause.restated("cannot verify, because " + cause.problem(), Remedy.SKIP_VERIFICATION);
    }

    private static boolean advanceTo(Stepper stepper, long generations, Monitor monitor) {
        stepper.advance(generations - stepper.generations(), monitor);
        return stepper.generations() == generations;
    }

    private String describeDifference(Stepper a, Stepper b, long generations) {
        Cells one = a.snapshot();
        Cells other = b.snapshot();
        return "generation " + firstGeneration.add(BigInteger.valueOf(generations)) + ": "
                + Difference.first(one, other)
                        .map(cell ->
                                "cell (" + cell.x() + ", " + cell.y() + ") is in state " + one.state(cell.x(), cell.y())
                                        + " in the first and " + other.state(cell.x(), cell.y()) + " in the second")
                        .orElseGet(() -> "the cells are the same, but measure " + a.summary() + " and " + b.summary());
    }

    @Override
    public void close() {
        second.stepper().close();
    }
}
