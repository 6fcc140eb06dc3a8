package dev.lockstep.life.engine.hashlife.cpu;

import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.CLAIMED;
import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.NOTE;
import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.RESULT;
import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.UNKNOWN;

import dev.lockstep.life.engine.hashlife.cpu.StepPlan.Reach;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * One thread's recursion.
 *
 * <p>The questions that are open at each level lie on a stack. A {@link StepAborted} leaves it as it is, so that the claims can
 * be undone and the collector knows what to keep.
 */
final class StepRecursion {
    private static final int WINDOW_LEVEL = LeafTable.LEVEL + 1;

    private final BranchTable branches;
    private final LookupBatch batch;
    private final LeafStepper leafStepper;
    private final StepThreads crew;
    private final int seat;

    /** What {@link #ask} found. Any later call overwrites it. */
    private final int[] answers = new int[LookupBatch.SIZE];

    private int[] stack = new int[4 * LookupBatch.SIZE];
    private int top;

    StepRecursion(NodeStore store, WindowKernels kernels, StepThreads crew, int seat) {
        branches = store.branches();
        batch = new LookupBatch(store);
        leafStepper = new LeafStepper(store, batch, kernels);
        this.crew = crew;
        this.seat = seat;
    }

    /** The result of a root. */
    int solve(int root, int level, StepPlan leap) {
        answers[0] = root;
        ask(push(1), 1, level, Reach.SHARE, leap);
        top = 0;
        return answers[0];
    }

    /** Answers questions that another thread has claimed. */
    void help(StepThreads.Errand errand, StepPlan leap) {
        int size = errand.questions().length;
        System.arraycopy(errand.questions(), 0, answers, 0, size);
        int at = push(size);
        answerAll(at, size, errand.level(), errand.reach(), leap);
        top = at;
    }

    /** After a {@link StepAborted}, gives up the claims, and returns the questions that were open. */
    int[] abandon() {
        int[] open = Arrays.copyOf(stack, top);
        for (int question : open) {
            if (branches.result(question) == CLAIMED) {
                branches.setResult(question, UNKNOWN);
            }
        }
        top = 0;
        return open;
    }

    /** Puts the first {@link #answers} on the stack, and says where. */
    private int push(int size) {
        if (top + size > stack.length) {
            stack = Arrays.copyOf(stack, 2 * (top + size));
        }
        System.arraycopy(answers, 0, stack, top, size);
        top += size;
        return top - size;
    }

    /** Puts the results of some nodes on the stack in {@link #answers}. */
    private void ask(int at, int size, int level, Reach reach, StepPlan leap) {
        if (reach == Reach.NOTHING && level > WINDOW_LEVEL) {
            middles(at, size);
            return;
        }
        int note = leap.note(reach, level);
        if (note != StepPlan.NO_NOTE) {
            toNotes(at, size, note);
        }
        if (readAnswers(at, size)) {
            return;
        }
        int claimed = claimUnknown(at, size);
        int first = push(claimed);
        answerAll(first, claimed, level, reach, leap);
        top = first;
        while (!readAnswers(at, size)) {
            for (int i = 0; i < size; i++) {
                if (branches.result(stack[at + i]) == CLAIMED) {
                    crew.await(seat, stack[at + i], level, leap);
                }
            }
        }
    }

    private void middles(int at, int size) {
        for (int i = 0; i < 4 * size; i++) {
            batch.quarters[i] = branches.get(branches.get(stack[at + (i >> 2)], i & 3), ~i & 3);
        }
        branches.intern(batch, size, answers, 0);
    }

    private void toNotes(int at, int size, int note) {
        for (int i = 0; i < size; i++) {
            int node = stack[at + i];
            batch.put(i, node, 0, node == 0 ? 0 : note, node == 0 ? 0 : NOTE);
        }
        branches.intern(batch, size, answers, 0);
        System.arraycopy(answers, 0, stack, at, size);
    }

    /** Returns whether all are known. */
    private boolean readAnswers(int at, int size) {
        int least = 0;
        for (int i = 0; i < size; i++) {
            int answer = branches.get(stack[at + i], RESULT);
            answers[i] = answer;
            least = Math.min(least, answer);
        }
        VarHandle.acquireFence();
        return least > CLAIMED;
    }

    /** Overwrites {@link #answers} with the questions that it wins, and says how many they are. */
    private int claimUnknown(int at, int size) {
        int unknown = 0;
        for (int i = 0; i < size; i++) {
            int answer = answers[i];
            answers[unknown] = stack[at + i];
            unknown += (answer & ~(answer - 1)) >>> 31;
        }
        int claimed = 0;
        for (int i = 0; i < unknown; i++) {
            int question = answers[i];
            answers[claimed] = question;
            claimed += branches.claim(question) ? 1 : 0;
        }
        return claimed;
    }

    private void answerAll(int at, int size, int level, Reach reach, StepPlan leap) {
        int end = at + size;
        for (int first = at; first < end; ) {
            end -= crew.share(stack, first, end, level, reach);
            int count = Math.min(LookupBatch.QUESTIONS, end - first);
            answer(first, count, level, reach, leap);
            first += count;
        }
    }

    private void answer(int at, int size, int level, Reach reach, StepPlan leap) {
        crew.poll();
        boolean notes = leap.note(reach, level) != StepPlan.NO_NOTE;
        for (int i = 0; i < size; i++) {
            answers[i] = notes ? branches.get(stack[at + i], 0) : stack[at + i];
        }
        if (level == WINDOW_LEVEL) {
            leafStepper.step(answers, size, leap.windowDistance(reach), leap.phase());
        } else {
            int frame = top;
            ninths(size);
            ask(push(9 * size), 9 * size, level - 1, leap.firstHalf(reach, level), leap);
            quarters(size);
            ask(push(4 * size), 4 * size, level - 1, leap.secondHalf(reach, level), leap);
            System.arraycopy(answers, 0, batch.quarters, 0, 4 * size);
            branches.intern(batch, size, answers, 0);
            // The answers are not stored yet, but nothing can halt before they are.
            top = frame;
        }
        for (int i = 0; i < size; i++) {
            branches.setResult(stack[at + i], answers[i]);
        }
    }

    /**
     * Replaces the first {@link #answers} with the nine overlapping squares of each: first the four corners of all, and
     * then the five between them.
     */
    private void ninths(int size) {
        for (int i = size - 1; i >= 0; i--) {
            int[] chunk = branches.chunk(answers[i]);
            int at = branches.place(answers[i]);
            for (int corner = 0; corner < 4; corner++) {
                answers[4 * i + corner] = chunk[at + corner];
            }
        }
        branches.loadAll(answers, 4 * size);
        for (int i = 0; i < size; i++) {
            between(i);
        }
        branches.intern(batch, 5 * size, answers, 4 * size);
    }

    /** Puts the quarters of the north, west, middle, east and south squares in the batch. */
    private void between(int i) {
        int[] nw = branches.chunk(answers[4 * i]);
        int[] ne = branches.chunk(answers[4 * i + 1]);
        int[] sw = branches.chunk(answers[4 * i + 2]);
        int[] se = branches.chunk(answers[4 * i + 3]);
        int a = branches.place(answers[4 * i]);
        int b = branches.place(answers[4 * i + 1]);
        int c = branches.place(answers[4 * i + 2]);
        int d = branches.place(answers[4 * i + 3]);
        batch.put(5 * i, nw[a + 1], ne[b], nw[a + 3], ne[b + 2]);
        batch.put(5 * i + 1, nw[a + 2], nw[a + 3], sw[c], sw[c + 1]);
        batch.put(5 * i + 2, nw[a + 3], ne[b + 2], sw[c + 1], se[d]);
        batch.put(5 * i + 3, ne[b + 2], ne[b + 3], se[d], se[d + 1]);
        batch.put(5 * i + 4, sw[c + 1], se[d], sw[c + 3], se[d + 2]);
    }

    /** Replaces the results of the {@link #ninths} with the four squares that each nine make. */
    private void quarters(int size) {
        for (int i = 0; i < size; i++) {
            int at = 4 * size + 5 * i;
            int north = answers[at];
            int west = answers[at + 1];
            int middle = answers[at + 2];
            int east = answers[at + 3];
            int south = answers[at + 4];
            batch.put(4 * i, answers[4 * i], north, west, middle);
            batch.put(4 * i + 1, north, answers[4 * i + 1], middle, east);
            batch.put(4 * i + 2, west, middle, answers[4 * i + 2], south);
            batch.put(4 * i + 3, middle, east, south, answers[4 * i + 3]);
        }
        branches.intern(batch, 4 * size, answers, 0);
    }
}
