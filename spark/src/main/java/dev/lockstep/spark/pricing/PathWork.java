package dev.lockstep.spark.pricing;

import dev.lockstep.pricing.Pricer;
import dev.lockstep.pricing.PricerOptions;
import dev.lockstep.pricing.spi.PricingBackend;
import dev.lockstep.pricing.spi.SampleQueue;
import dev.lockstep.pricing.spi.SampleResult;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.spark.task.Report;
import dev.lockstep.spark.task.Slot;
import dev.lockstep.spark.task.Toolbox;
import dev.lockstep.spark.task.Work;
import java.io.Serializable;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The Spark task that simulates ranges of paths. Its results are exact sums, so they can be merged in any order. */
record PathWork(long seed, String device, boolean verify) implements Work {
    /** One task's input: parts of the pricer's sample tasks. */
    record Input(List<SampleQueue.Part> parts) implements Serializable {}

    /** The results of one or more tasks, by the index of the pricer's sample task to which they belong. */
    record Output(SortedMap<Integer, SampleResult> results) implements Serializable {}

    private static final Toolbox<PricingBackend> BACKENDS = new Toolbox<>(PricingBackend::close);

    static byte[] input(List<SampleQueue.Part> parts) {
        return Serialized.write(new Input(parts));
    }

    /** Returns the results in a merged output, in the order of the pricer's sample tasks. */
    static List<SampleResult> results(byte[] output) {
        return List.copyOf(Serialized.read(output, Output.class).results().values());
    }

    @Override
    public Report run(byte[] bytes, Slot slot) {
        List<SampleQueue.Part> parts = Serialized.read(bytes, Input.class).parts();
        PricerOptions options =
                PricerOptions.DEFAULT.withThreads(slot.threads()).withVerification(verify);
        return BACKENDS.use(
                verify,
                Device.parse(device),
                slot,
                chosen -> Pricer.localBackend(options.withDevice(chosen)),
                parts.stream().mapToDouble(part -> part.task().cost()).sum(),
                backend -> Serialized.write(simulate(backend, parts, slot.monitor())));
    }

    /** Works in the slices that a local pricer would use, so that each launch is short and a killed task stops soon. */
    private Output simulate(PricingBackend backend, List<SampleQueue.Part> parts, Monitor monitor) {
        var queue = new SampleQueue(parts.stream().map(SampleQueue.Part::task).toList());
        var totals = new TreeMap<Integer, SampleResult>();
        while (!queue.isEmpty() && !monitor.cancelled()) {
            List<SampleQueue.Part> slice = queue.take(backend.sliceCost(), backend.sliceBlocks());
            List<SampleResult> results = backend.simulate(
                    seed, slice.stream().map(SampleQueue.Part::task).toList());
            for (int i = 0; i < slice.size(); i++) {
                totals.merge(parts.get(slice.get(i).index()).index(), results.get(i), SampleResult::merge);
            }
        }
        return new Output(totals);
    }

    @Override
    public byte[] merge(byte[] one, byte[] other) {
        var both = new TreeMap<>(Serialized.read(one, Output.class).results());
        Serialized.read(other, Output.class)
                .results()
                .forEach((index, result) -> both.merge(index, result, SampleResult::merge));
        return Serialized.write(new Output(both));
    }
}
