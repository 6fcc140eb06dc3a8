package dev.lockstep.life.engine.hashlife.cpu;

import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.CLAIMED;
import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.RESULT;
import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.UNKNOWN;

import dev.lockstep.life.engine.hashlife.StepPlan.Extent;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One thread's recursion for full steps of a few subproblems at a time.
 *
 * <p>In a machine such as a replicator, one new thing happens at a time, and it lies in about four squares of each level. The
 * many short loops and copies of {@link StepRecursion} then take a fifth of the time. This class does the same work in
 * fewer loops, and offers none of it to other threads. It hands a batch back when that has grown wide.
 */
final class NarrowRecursion {
    /** The largest batch that {@link StepRecursion} should hand over. */
    static final int MAX_SIZE = 16;

    /** With more missing results than this, counting repeats, a batch is handed back. */
    private static final int MAX_MISSING = 3 * MAX_SIZE;

    private static final Operation FULL_STEP = new Operation.Step(Extent.FULL);

    /** The state of the batch that is being computed at one level. A thread never has two at the same level. */
    private static final class Frame {
        /** The nine squares of each subproblem, in the order of {@link Squares#nine}, and then the four of each. */
        final int[] squares = new int[13 * MAX_MISSING];

        final int[] results = new int[squares.length];

        /** The positions of the squares whose results are not yet in {@link #results}. */
        final int[] missing = new int[squares.length];

        /** The squares that this thread has claimed, and computes as the next batch. */
        final int[] claimed = new int[MAX_MISSING];

        /** How many of the squares are valid nodes. It is 0 while the frame is not in use. */
        int size;
    }

    private final StepRecursion recursion;
    private final BranchTable branches;
    private final LookupBatch batch;
    private final Squares squares;
    private final BaseCase baseCase;
    private final int windowLevel;
    private final int[] solutions = new int[MAX_MISSING];
    private Frame[] frames = {};
    private int phase;

    NarrowRecursion(StepRecursion recursion, NodeStore store, LookupBatch batch, BaseCase baseCase) {
        this.recursion = recursion;
        branches = store.branches();
        this.batch = batch;
        squares = new Squares(branches, batch);
        this.baseCase = baseCase;
        windowLevel = store.leaves().level + 1;
    }

    /**
     * Replaces the first nodes of an array, which are above the windows, with the results of their full steps. The phase must
     * be the one whose results are kept in the nodes' own records.
     */
    void step(int[] nodes, int size, int level, int usualPhase) {
        phase = usualPhase;
        while (frames.length <= level) {
            frames = Arrays.copyOf(frames, frames.length + 1);
            frames[frames.length - 1] = new Frame();
        }
        solve(nodes, size, level);
        System.arraycopy(solutions, 0, nodes, 0, size);
    }

    /** Returns the squares that were in use when an attempt was aborted, and forgets them. */
    int[] abandon() {
        int[] open = Arrays.stream(frames)
                .flatMapToInt(frame -> IntStream.of(frame.squares).limit(frame.size))
                .toArray();
        for (Frame frame : frames) {
            frame.size = 0;
        }
        return open;
    }

    /** Puts the results of some nodes into {@link #solutions}. It has read the nodes before it recurses. */
    private void solve(int[] nodes, int size, int level) {
        Frame frame = frames[level];
        int missing = split(nodes, size, frame);
        missing = branches.internFew(batch, 5 * size, frame.squares, frame.results, 4 * size, frame.missing, missing);
        frame.size = 9 * size;
        complete(frame, missing, level - 1);

        squares.putFours(frame.results, size);
        missing = branches.internFew(batch, 4 * size, frame.squares, frame.results, 9 * size, frame.missing, 0);
        frame.size = 13 * size;
        complete(frame, missing, level - 1);

        System.arraycopy(frame.results, 9 * size, batch.quarters, 0, 4 * size);
        branches.internFew(batch, size, solutions, frame.results, 0, frame.missing, 0);
        frame.size = 0;
    }

    /**
     * Lists the corners of some nodes with their results, and puts the squares between them into the batch. Returns how many
     * of the results are missing.
     */
    private int split(int[] nodes, int size, Frame frame) {
        for (int i = 0; i != 4 * size; i++) {
            frame.squares[i] = branches.get(nodes[i >> 2], i & 3);
        }
        branches.prefetchAll(frame.squares, 4 * size);
        int missing = 0;
        for (int i = 0; i != 4 * size; i++) {
            int result = branches.get(frame.squares[i], RESULT);
            frame.results[i] = result;
            frame.missing[missing] = i;
            missing += BranchTable.isMissing(result);
        }
        for (int i = 0; i != size; i++) {
            squares.between(frame.squares, i);
        }
        return missing;
    }

    /** Fills in the missing results of a frame, whose squares are of the given level. */
    private void complete(Frame frame, int missing, int level) {
        if (missing > MAX_MISSING) {
            handBack(frame, missing, level);
        } else if (missing > 0) {
            int claimed = claimAll(frame, missing);
            if (claimed > 0) {
                compute(frame.claimed, claimed, level);
            }
            readAll(frame, missing, level);
        }
    }

    private int claimAll(Frame frame, int missing) {
        int claimed = 0;
        for (int i = 0; i != missing; i++) {
            int square = frame.squares[frame.missing[i]];
            if (branches.get(square, RESULT) == UNKNOWN && branches.claim(square)) {
                frame.claimed[claimed++] = square;
            }
        }
        return claimed;
    }

    private void compute(int[] claimed, int size, int level) {
        if (level == windowLevel) {
            System.arraycopy(claimed, 0, solutions, 0, size);
            baseCase.step(solutions, size, 1 << (windowLevel - 2), phase);
        } else {
            solve(claimed, size, level);
        }
        for (int i = 0; i != size; i++) {
            branches.setResult(claimed[i], solutions[i]);
        }
        recursion.countSolved(size);
    }

    private void readAll(Frame frame, int missing, int level) {
        for (int i = 0; i != missing; i++) {
            int position = frame.missing[i];
            int result = branches.result(frame.squares[position]);
            frame.results[position] =
                    result == CLAIMED ? recursion.await(frame.squares[position], FULL_STEP.rank(level)) : result;
        }
    }

    private void handBack(Frame frame, int missing, int level) {
        int[] subproblems = new int[missing];
        Arrays.setAll(subproblems, i -> frame.squares[frame.missing[i]]);
        int[] results = recursion.resultsOnce(subproblems, level, FULL_STEP);
        for (int i = 0; i < missing; i++) {
            frame.results[frame.missing[i]] = results[i];
        }
    }
}
