package dev.lockstep.life.engine.hashlife.cpu;

import java.util.List;

/** The ids of the memos that separating streams needs. They are negative, and those of a {@code StepPlan} are not. */
final class StreamMemoIds {
    /** Identifies the memo of two nodes whose result is the two laid on top of each other. */
    static final int MERGE = -1;

    private StreamMemoIds() {}

    /** Identifies the memo whose result is a node's lanes. */
    static int lanes(Velocity velocity) {
        return MERGE - 1 - velocity.index();
    }

    /**
     * Identifies a pair. Each set of axes has pairs of its own. A result that was found for other axes would be correct,
     * but it would not have the spaceships of these axes sorted, so they would never be separated.
     */
    static int pair(List<Velocity> axes) {
        int set = 0;
        for (Velocity axis : axes) {
            set |= 1 << axis.index();
        }
        return MERGE - 1 - Velocity.ALL.size() - set;
    }
}
