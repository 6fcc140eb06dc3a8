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
import dev.lockstep.spark.task.Effort;
import dev.lockstep.spark.task.Report;
import dev.lockstep.spark.task.Slot;
import dev.lockstep.spark.task.Slots;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the pricing tasks without Spark, and compares their merged results with those of one machine. */
class PathWorkTest {
    private static final PricerOptions OPTIONS =
            PricerOptions.DEFAULT.withSeed(-5).withDevice(Device.CPU).withStepsPerYear(12);

    /** Splits the work at random, and runs the parts through the tasks' code. */
    private static class RandomlySplittingBackend implements PricingBackend {
        private final SplittableRandom random = new SplittableRandom(1);
        private final List<Slot> slots;
        Effort effort = Effort.NONE;

        /** The size of one input that would hold the whole of the last slice. */
        int sliceBytes;

        RandomlySplittingBackend(Slot... slots) {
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
            List<byte[]> inputs = IntStream.range(0, tasks.size())
                    .mapToObj(i -> FitWork.input(tasks, i, i + 1))
                    .toList();
            return FitWork.results(
                    Slots.run(new FitWork(), inputs, slots, random).result());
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
            sliceBytes = PathWork.input(new SampleQueue(tasks).take(Double.MAX_VALUE, 1)).length;
            var queue = new SampleQueue(tasks);
            var inputs = new ArrayList<byte[]>();
            while (!queue.isEmpty()) {
                inputs.add(PathWork.input(queue.take(random.nextDouble(cost / 5), 1)));
            }
            Report report = Slots.run(new PathWork(seed, "auto", false), inputs, slots, random);
            effort = effort.plus(report.effort());
            return PathWork.results(report.result());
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

    private static Effort check(PricerOptions options, Slot... slots) {
        var backend = new RandomlySplittingBackend(slots);
        assertThat(Books.price(Pricer.of(options, backend))).isEqualTo(Books.price(Pricer.of(options)));
        return backend.effort;
    }

    @Test
    void anySplitOfThePathsGivesOneMachinesPricesAndGreeks() {
        assertThat(check(OPTIONS.withPaths(10_001).withGreeks(true), Slots.CPU).tasks())
                .isGreaterThan(10);
        check(OPTIONS.withPaths(9).withVarianceReduction(VarianceReduction.NONE), Slots.CPU);
    }

    @Test
    @Tag("gpu")
    void aMixOfGpuAndCpuTasksGivesOneMachinesPricesAndGreeks() {
        Needs.gpu();
        Effort effort = check(OPTIONS.withTolerance(0.003).withGreeks(true), Slots.GPU, Slots.GPU, Slots.CPU);
        assertThat(effort.onGpus()).isStrictlyBetween(0.0, effort.size());
    }

    /** Returns the size of a task's input for a number of Heston options that share a program. */
    private static int inputBytes(int count) {
        var backend = new RandomlySplittingBackend(Slots.CPU) {
            @Override
            public int maxBatchAssets() {
                return count;
            }
        };
        var model = new Heston(100, 0.03, 0.01, 0.05, 1.5, 0.06, 0.9, -0.7);
        List<Option> book = IntStream.range(0, count)
                .mapToObj(i -> Option.builder(Product.EUROPEAN, OptionType.CALL, model)
                        .strike(100 + i / 100.0)
                        .maturity(1)
                        .build())
                .toList();
        try (Pricer pricer = Pricer.of(OPTIONS.withPaths(8).withGreeks(true), backend)) {
            assertThat(pricer.price(book)).hasSize(count);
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
