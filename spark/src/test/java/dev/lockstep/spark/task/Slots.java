package dev.lockstep.spark.task;

import dev.lockstep.runtime.Monitor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Plays Spark's part for tests of the task code, which also run where there is no Spark. */
public final class Slots {
    public static final Slot CPU = new Slot(1, Optional.empty(), Monitor.NONE);
    public static final Slot GPU = new Slot(4, Optional.of("0"), Monitor.NONE);
    public static final Slot KILLED = new Slot(1, Optional.empty(), new Monitor() {
        @Override
        public boolean cancelled() {
            return true;
        }
    });

    private Slots() {}

    /** Runs the pieces at once, on the slots in turn, and merges their reports in a random tree. */
    public static Report run(Work work, List<byte[]> pieces, List<Slot> slots, SplittableRandom random) {
        var reports = new ArrayList<>(IntStream.range(0, pieces.size())
                .parallel()
                .mapToObj(i -> Report.of(work, pieces.get(i), slots.get(i % slots.size())))
                .toList());
        while (reports.size() > 1) {
            Report one = reports.remove(random.nextInt(reports.size()));
            Report other = reports.remove(random.nextInt(reports.size()));
            reports.add(Report.parse(one.merge(work, other).toBytes()));
        }
        return reports.getFirst();
    }
}
