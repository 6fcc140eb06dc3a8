package dev.lockstep.pricing.spi;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Hands out a list of tasks from the front, in slices of whole blocks. */
public final class SampleQueue {
    /** A part of the task that has the given index in the list. */
    public record Part(int index, SampleTask task) implements Serializable {}

    private final List<? extends SampleTask> tasks;
    private int index;
    private long blocksTaken;

    public SampleQueue(List<? extends SampleTask> tasks) {
        this.tasks = tasks;
    }

    public boolean isEmpty() {
        return index == tasks.size();
    }

    /** Removes the smallest slice that has at least the given cost and number of blocks, or else all that is left. */
    public List<Part> take(double cost, long blocks) {
        var parts = new ArrayList<Part>();
        double costWanted = cost;
        long blocksWanted = blocks;
        while (!isEmpty() && (costWanted > 0 || blocksWanted > 0)) {
            SampleTask whole = tasks.get(index);
            SampleTask part =
                    whole.part(blocksTaken, Math.max(blocksWanted, (long) Math.ceil(costWanted / whole.blockCost())));
            parts.add(new Part(index, part));
            costWanted -= part.cost();
            blocksWanted -= part.blocks();
            blocksTaken += part.blocks();
            if (blocksTaken == whole.blocks()) {
                index++;
                blocksTaken = 0;
            }
        }
        return parts;
    }
}
