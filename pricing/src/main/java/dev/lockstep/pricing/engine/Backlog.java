package dev.lockstep.pricing.engine;

import java.util.ArrayList;
import java.util.List;

/** Jobs that are handed out from the front, in slices of whole blocks. */
public final class Backlog {
    /** A range of the job at some place in the list. */
    public record Part(int place, Job job) {}

    private final List<Job> jobs;
    private int place;
    private long taken;

    public Backlog(List<Job> jobs) {
        this.jobs = jobs;
    }

    public boolean isEmpty() {
        return place == jobs.size();
    }

    /** The least that has both so much {@linkplain Job#cost cost} and so many blocks, or else all that is left. */
    public List<Part> take(double cost, long blocks) {
        var parts = new ArrayList<Part>();
        double costWanted = cost;
        long blocksWanted = blocks;
        while (!isEmpty() && (costWanted > 0 || blocksWanted > 0)) {
            Job whole = jobs.get(place);
            double blockCost = (double) whole.routine().blockSize()
                    * (double) whole.routine().cost();
            Job job = whole.part(taken, Math.max(blocksWanted, (long) Math.ceil(costWanted / blockCost)));
            parts.add(new Part(place, job));
            costWanted -= job.cost();
            blocksWanted -= job.blocks();
            taken += job.blocks();
            if (job.end() == whole.end()) {
                place++;
                taken = 0;
            }
        }
        return parts;
    }
}
