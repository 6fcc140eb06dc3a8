package dev.lockstep.spark.task;

import dev.lockstep.runtime.Monitor;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Stands in for Spark in tests of the task code, so that they also run on a GPU machine that has no Spark. */
public final class FakeCluster {
    public static final TaskResources CPU = new TaskResources(1, Optional.empty(), Monitor.NONE);
    public static final TaskResources GPU = new TaskResources(4, Optional.of("0"), Monitor.NONE);
    public static final TaskResources KILLED = new TaskResources(1, Optional.empty(), new Monitor() {
        @Override
        public boolean cancelled() {
            return true;
        }
    });

    private FakeCluster() {}

    /**
     * Runs a task for each input in parallel, using the slots in turn, and merges the outcomes in a random tree. Every
     * input and outcome is serialized on the way, as on a cluster.
     */
    public static <I extends Serializable, R extends Serializable> TaskOutcome<R> run(
            TaskFunction<I, R> function, List<I> inputs, List<TaskResources> slots, SplittableRandom random) {
        var outcomes = new ArrayList<>(IntStream.range(0, inputs.size())
                .parallel()
                .mapToObj(i ->
                        send(TaskOutcome.of(() -> function.run(send(inputs.get(i)), slots.get(i % slots.size())))))
                .toList());
        while (outcomes.size() > 1) {
            TaskOutcome<R> one = outcomes.remove(random.nextInt(outcomes.size()));
            TaskOutcome<R> other = outcomes.remove(random.nextInt(outcomes.size()));
            outcomes.add(send(one.merge(other, function::merge)));
        }
        return outcomes.getFirst();
    }

    private static <T extends Serializable> T send(T value) {
        return JavaSerialization.fromBytes(JavaSerialization.toBytes(value));
    }
}
