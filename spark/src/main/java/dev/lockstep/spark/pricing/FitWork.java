package dev.lockstep.spark.pricing;

import dev.lockstep.pricing.Pricer;
import dev.lockstep.pricing.PricerOptions;
import dev.lockstep.pricing.spi.FitResult;
import dev.lockstep.pricing.spi.FitTask;
import dev.lockstep.pricing.spi.PricingBackend;
import dev.lockstep.runtime.Device;
import dev.lockstep.spark.task.Effort;
import dev.lockstep.spark.task.Report;
import dev.lockstep.spark.task.Slot;
import dev.lockstep.spark.task.Work;
import java.io.Serializable;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The Spark task that fits the exercise boundaries of some options. */
record FitWork() implements Work {
    /** One task's input: consecutive fits of a batch, and the index of the first. */
    record Input(int first, List<FitTask> tasks) implements Serializable {}

    /** The results of one or more tasks, by the index of each fit in the batch. */
    record Output(SortedMap<Integer, FitResult> results) implements Serializable {}

    /** Returns the input of a task that does the fits from index {@code first} up to, but not including, {@code end}. */
    static byte[] input(List<FitTask> all, int first, int end) {
        return Serialized.write(new Input(first, List.copyOf(all.subList(first, end))));
    }

    /** Returns the results in a merged output, in the order of the batch. */
    static List<FitResult> results(byte[] output) {
        return List.copyOf(Serialized.read(output, Output.class).results().values());
    }

    @Override
    public Report run(byte[] bytes, Slot slot) {
        Input input = Serialized.read(bytes, Input.class);
        var results = new TreeMap<Integer, FitResult>();
        try (PricingBackend backend =
                Pricer.localBackend(PricerOptions.DEFAULT.withDevice(Device.CPU).withThreads(slot.threads()))) {
            backend.setMonitor(slot.monitor());
            backend.fit(input.tasks()).forEach(result -> results.put(input.first() + results.size(), result));
        }
        return new Report(Serialized.write(new Output(results)), Effort.ofTask(0, false, 0, ""));
    }

    @Override
    public byte[] merge(byte[] one, byte[] other) {
        var both = new TreeMap<>(Serialized.read(one, Output.class).results());
        both.putAll(Serialized.read(other, Output.class).results());
        return Serialized.write(new Output(both));
    }
}
