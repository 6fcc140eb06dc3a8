package dev.lockstep.spark.pricing;

import dev.lockstep.pricing.Pricer;
import dev.lockstep.pricing.PricerOptions;
import dev.lockstep.pricing.spi.FitResult;
import dev.lockstep.pricing.spi.FitTask;
import dev.lockstep.pricing.spi.PricingBackend;
import dev.lockstep.runtime.Device;
import dev.lockstep.spark.task.TaskFunction;
import dev.lockstep.spark.task.TaskOutcome;
import dev.lockstep.spark.task.TaskResources;
import dev.lockstep.spark.task.TaskStatistics;
import java.io.Serializable;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** What each fitting task does: it fits the exercise boundaries of some options, on the CPU. */
record FitFunction() implements TaskFunction<FitFunction.Input, FitFunction.Result> {
    /** The input of one task: consecutive fits of a batch, and the index of the first. */
    record Input(int first, List<FitTask> fits) implements Serializable {
        /** Takes the fits of a batch from index {@code first} up to, but not including, {@code end}. */
        static Input of(List<FitTask> batch, int first, int end) {
            return new Input(first, List.copyOf(batch.subList(first, end)));
        }
    }

    /** The results of one or more tasks, by the index of each fit in the batch. */
    record Result(SortedMap<Integer, FitResult> byIndex) implements Serializable {
        List<FitResult> inOrder() {
            return List.copyOf(byIndex.values());
        }
    }

    @Override
    public TaskOutcome.Success<Result> run(Input input, TaskResources resources) {
        var results = new TreeMap<Integer, FitResult>();
        try (PricingBackend backend =
                Pricer.localBackend(PricerOptions.DEFAULT.withDevice(Device.CPU).withThreads(resources.threads()))) {
            backend.setMonitor(resources.monitor());
            backend.fit(input.fits()).forEach(result -> results.put(input.first() + results.size(), result));
        }
        // The statistics measure work in paths, so a fit counts as a task with no work.
        return new TaskOutcome.Success<>(new Result(results), TaskStatistics.ofTask(0, false, 0, ""));
    }

    @Override
    public Result merge(Result one, Result other) {
        var both = new TreeMap<>(one.byIndex());
        both.putAll(other.byIndex());
        return new Result(both);
    }
}
