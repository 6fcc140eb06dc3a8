package dev.lockstep.life.engine.hashlife.gpu;

/**
 * Says when steps should stop getting longer. Short steps let progress show, and lose little when a run is stopped. They
 * cost nothing extra if a step's work is in proportion to its length.
 */
final class StepPacer {
    private static final double LONG_STEP_SECONDS = 0.5;

    /** A step that is twice as long as the last, and does this many times its work, is in proportion to its length. */
    private static final double PROPORTIONAL_GROWTH = 1.5;

    /** With more steps than this to go, steps keep doubling. A pattern may begin to repeat, and longer steps then gain. */
    private static final int MAX_STEPS_LEFT = 128;

    private double length;
    private double work = Double.POSITIVE_INFINITY;
    private double workOfShorterStep = Double.POSITIVE_INFINITY;

    /**
     * Records a step, and returns whether the next should be no longer.
     *
     * @param subproblems how many the step solved
     * @param left the generations that are left after it
     */
    boolean holdsLengthAfter(double generations, long subproblems, double seconds, double left) {
        workOfShorterStep = generations > length ? work : workOfShorterStep;
        length = generations;
        work = (double) subproblems;
        return seconds >= LONG_STEP_SECONDS
                && work >= PROPORTIONAL_GROWTH * workOfShorterStep
                && left <= MAX_STEPS_LEFT * generations;
    }
}
