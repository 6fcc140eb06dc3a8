package dev.lockstep.life.engine.hashlife;

import dev.lockstep.life.cells.LeafCount;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;
import java.math.BigInteger;

/**
 * A HashLife engine, on any device. It counts generations without a bound, and a step that is cancelled keeps the results
 * that it has found.
 */
public abstract class HashingStepper implements Stepper {
    /** The job, without its first cells. */
    protected final Job job;

    protected final StepLength stepLength = new StepLength();
    private final StepPlan.MemoIds memoIds = new StepPlan.MemoIds();
    private BigInteger done = BigInteger.ZERO;

    /** Takes a job that HashLife {@linkplain HashLifeLimits#supports supports}. */
    protected HashingStepper(Job job) {
        HashLifeLimits.requireSupported(job);
        this.job = job.withoutStart();
    }

    /** How many subproblems, of all levels, it has solved. This measures its work even in the middle of a long step. It may be read between calls of {@code advance}, and while progress is reported. */
    public abstract long subproblemsSolved();

    /** The area of the 64×64 squares that have a cell in them, which is about what a sparse engine would store. */
    public double occupiedCells() {
        return LeafCount.of(snapshot()).area();
    }

    /** Whether there are no cells left. */
    protected abstract boolean isEmpty();

    /**
     * Takes the next step of a run that has some generations left, and {@linkplain #countStep counts} it. It returns
     * without advancing if it is cancelled, or if memory forces it to shorten the step.
     */
    protected abstract void step(BigInteger left, Monitor monitor);

    /** The exception for a pattern that does not fit, even after its garbage has been collected. */
    protected abstract UnavailableException outOfMemory();

    @Override
    public final void advance(long generations, Monitor monitor) {
        advance(BigInteger.valueOf(generations), monitor);
    }

    @Override
    public final void advance(BigInteger generations, Monitor monitor) {
        HashLifeLimits.requireCountable(generations);
        BigInteger end = done.add(generations);
        while (done.compareTo(end) < 0 && !monitor.cancelled()) {
            BigInteger left = end.subtract(done);
            if (isEmpty()) {
                done = end;
            } else if (stepLength.wouldNeverEnd(left)) {
                throw outOfMemory();
            } else {
                step(left, monitor);
            }
            monitor.progress(1 - end.subtract(done).doubleValue() / generations.doubleValue());
        }
    }

    /** The length of a step as a {@linkplain StepPlan distance}. */
    protected final BigInteger distance(BigInteger generations) {
        return generations.multiply(
                BigInteger.valueOf(StepPlan.speed(job.transition().range())));
    }

    /** Plans a step from the current generation. */
    protected final StepPlan plan(BigInteger distance, int rootLevel, int leafLevel) {
        return new StepPlan(
                distance, rootLevel, leafLevel, job.phaseAfter(done.testBit(0) ? 1 : 0), job.phase(), memoIds);
    }

    protected final void countStep(BigInteger generations) {
        done = done.add(generations);
    }

    /** Makes the next step shorter than one that did not fit, or throws if that was a single generation. */
    protected final void shortenBelow(BigInteger generations) {
        if (!stepLength.shortenBelow(generations)) {
            throw outOfMemory();
        }
    }

    @Override
    public final long generations() {
        return done.longValueExact();
    }

    @Override
    public final BigInteger elapsed() {
        return done;
    }
}
