package dev.lockstep.spark.pricing;

import dev.lockstep.pricing.Pricer;
import dev.lockstep.pricing.PricerOptions;
import dev.lockstep.pricing.spi.PricingBackend;
import dev.lockstep.pricing.spi.SampleQueue;
import dev.lockstep.pricing.spi.SampleResult;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.spark.task.BackendPool;
import dev.lockstep.spark.task.TaskFunction;
import dev.lockstep.spark.task.TaskOutcome;
import dev.lockstep.spark.task.TaskResources;
import java.io.Serializable;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** What each simulation task does: it simulates ranges of paths. Its results are exact sums, which merge in any order. */
record PathFunction(long seed, String device, boolean verification)
        implements TaskFunction<PathFunction.Input, PathFunction.Result> {
    /** This executor's backends, which stay open between tasks. */
    private static final BackendPool<PricingBackend> BACKENDS = new BackendPool<>(PricingBackend::close);

    /** The input of one Spark task: parts of the pricer's sample tasks. */
    record Input(List<SampleQueue.Part> parts) implements Serializable {
        double cost() {
            return parts.stream().mapToDouble(part -> part.task().cost()).sum();
        }
    }

    /** The results of one or more Spark tasks, by the index of the pricer's sample task to which they belong. */
    record Result(SortedMap<Integer, SampleResult> byIndex) implements Serializable {
        List<SampleResult> inOrder() {
            return List.copyOf(byIndex.values());
        }
    }

    @Override
    public TaskOutcome.Success<Result> run(Input input, TaskResources resources) {
        PricerOptions options =
                PricerOptions.DEFAULT.withThreads(resources.threads()).withVerification(verification);
        return BACKENDS.run(
                verification,
                Device.parse(device),
                resources,
                chosen -> Pricer.localBackend(options.withDevice(chosen)),
                input.cost(),
                backend -> simulate(backend, input.parts(), resources.monitor()));
    }

    /** Works in the slices that a local pricer would use, so that each launch is short and a killed task stops soon. */
    private Result simulate(PricingBackend backend, List<SampleQueue.Part> parts, Monitor monitor) {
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
        return new Result(totals);
    }

    @Override
    public Result merge(Result one, Result other) {
        var both = new TreeMap<>(one.byIndex());
        other.byIndex().forEach((index, result) -> both.merge(index, result, SampleResult::merge));
        return new Result(both);
    }
}
