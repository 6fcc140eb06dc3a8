package dev.lockstep.life.engine.hashlife.cpu;

/**
 * Aborts an attempt at a step, because a table is full or the step is cancelled. Tables are resized and collected only
 * between attempts. The next attempt finds the results that this one stored, so it soon catches up.
 */
final class StepAborted extends RuntimeException {
    private static final long serialVersionUID = 1;

    @SuppressWarnings("StaticAssignmentOfThrowable") // It has no stack trace.
    static final StepAborted INSTANCE = new StepAborted();

    private StepAborted() {
        super(null, null, false, false);
    }
}
