package dev.lockstep.spark.pricing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.pricing.Heston;
import dev.lockstep.pricing.Option;
import dev.lockstep.pricing.OptionType;
import dev.lockstep.pricing.Pricer;
import dev.lockstep.pricing.PricerOptions;
import dev.lockstep.pricing.Product;
import dev.lockstep.pricing.VarianceReduction;
import dev.lockstep.pricing.spi.FitResult;
import dev.lockstep.pricing.spi.FitTask;
import dev.lockstep.pricing.spi.PricingBackend;
import dev.lockstep.pricing.spi.SampleQueue;
import dev.lockstep.pricing.spi.SampleResult;
import dev.lockstep.pricing.spi.SampleTask;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Needs;
import dev.lockstep.spark.task.FakeCluster;
import dev.lockstep.spark.task.JavaSerialization;
import dev.lockstep.spark.task.TaskOutcome;
import dev.lockstep.spark.task.TaskResources;
import dev.lockstep.spark.task.TaskStatistics;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the pricing tasks without Spark, and compares their merged results with those of one machine. */
class PricingFunctionsTest {
    private static final PricerOptions OPTIONS =
            PricerOptions.DEFAULT.withSeed(-5).withDevice(Device.CPU).withStepsPerYear(12);

    /** Splits the work at random, and runs the parts through the tasks' code. */
    private static class RandomlySplittingBackend implements PricingBackend {
        private final SplittableRandom random = new SplittableRandom(1);
        private final List<TaskResources> slots;
        TaskStatistics statistics = TaskStatistics.NONE;

        /** The size of one input that would hold the whole of the last slice. */
        int sliceBytes;

        RandomlySplittingBackend(TaskResources... slots) {
            this.slots = List.of(slots);
        }

        @Override
        public void setMonitor(Monitor monitor) {}

        @Override
        public int maxBatchAssets() {
            return random.nextInt(5, 30);
        }

        @Override
        public int maxBatchFits() {
            return 3;
        }

        @Override
        public List<FitResult> fit(List<FitTask> tasks) {
            List<FitFunction.Input> inputs = IntStream.range(0, tasks.size())
                    .mapToObj(i -> FitFunction.Input.of(tasks, i, i + 1))
                    .toList();
            return FakeCluster.run(new FitFunction(), inputs, slots, random)
                    .orThrow()
                    .result()
                    .inOrder();
        }

        @Override
        public void expectCost(double cost) {}

        @Override
        public double sliceCost() {
            return Double.MAX_VALUE;
        }

        @Override
        public int sliceBlocks() {
            return 1;
        }

        @Override
        public List<SampleResult> simulate(long seed, List<SampleTask> tasks) {
            double cost = tasks.stream().mapToDouble(SampleTask::cost).sum();
            sliceBytes = JavaSerialization.toBytes(
                            new PathFunction.Input(new SampleQueue(tasks).take(Double.MAX_VALUE, 1)))
                    .length;
            var queue = new SampleQueue(tasks);
            var inputs = new ArrayList<PathFunction.Input>();
            while (!queue.isEmpty()) {
                inputs.add(new PathFunction.Input(queue.take(random.nextDouble(cost / 5), 1)));
            }
            TaskOutcome.Success<PathFunction.Result> outcome = FakeCluster.run(
                            new PathFunction(seed, "auto", false), inputs, slots, random)
                    .orThrow();
            statistics = statistics.plus(outcome.statistics());
            return outcome.result().inOrder();
        }

        @Override
        public Device device() {
            return Device.CPU;
        }

        @Override
        public String reason() {
            return "";
        }

        @Override
        public void close() {}
    }

    private static TaskStatistics check(PricerOptions options, TaskResources... slots) {
        var backend = new RandomlySplittingBackend(slots);
        assertThat(TestPortfolios.price(Pricer.of(options, backend)))
                .isEqualTo(TestPortfolios.price(Pricer.of(options)));
        return backend.statistics;
    }

    @Test
    void anySplitOfThePathsGivesOneMachinesPricesAndGreeks() {
        assertThat(check(OPTIONS.withPaths(10_001).withGreeks(true), FakeCluster.CPU)
                        .tasks())
                .isGreaterThan(10);
        check(OPTIONS.withPaths(9).withVarianceReduction(VarianceReduction.NONE), FakeCluster.CPU);
    }

    @Test
    @Tag("gpu")
    void aMixOfGpuAndCpuTasksGivesOneMachinesPricesAndGreeks() {
        Needs.gpu();
        TaskStatistics statistics =
                check(OPTIONS.withTolerance(0.003).withGreeks(true), FakeCluster.GPU, FakeCluster.GPU, FakeCluster.CPU);
        assertThat(statistics.gpuWork()).isStrictlyBetween(0.0, statistics.work());
    }

    /** Returns the size of a task's input for a number of Heston options that share a program. */
    private static int inputBytes(int count) {
        var backend = new RandomlySplittingBackend(FakeCluster.CPU) {
            @Override
            public int maxBatchAssets() {
                return count;
            }
        };
        var model = new Heston(100, 0.03, 0.01, 0.05, 1.5, 0.06, 0.9, -0.7);
        List<Option> portfolio = IntStream.range(0, count)
                .mapToObj(i -> Option.builder(Product.EUROPEAN, OptionType.CALL, model)
                        .strike(100 + i / 100.0)
                        .maturity(1)
                        .build())
                .toList();
        try (Pricer pricer = Pricer.of(OPTIONS.withPaths(8).withGreeks(true), backend)) {
            assertThat(pricer.price(portfolio)).hasSize(count);
        }
        return backend.sliceBytes;
    }

    @Test
    void optionsThatShareAProgramSendItOnce() {
        int first = inputBytes(1);
        int eachFurther = (inputBytes(101) - first) / 100;
        assertThat(eachFurther).isLessThan(first / 8);
    }
}
