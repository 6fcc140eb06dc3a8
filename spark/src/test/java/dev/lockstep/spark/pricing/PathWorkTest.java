package dev.lockstep.spark.pricing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.pricing.Pricer;
import dev.lockstep.pricing.PricerOptions;
import dev.lockstep.pricing.VarianceReduction;
import dev.lockstep.pricing.backend.Backstage;
import dev.lockstep.pricing.backend.PricingBackend;
import dev.lockstep.pricing.engine.Backlog;
import dev.lockstep.pricing.engine.Job;
import dev.lockstep.pricing.engine.Sums;
import dev.lockstep.pricing.estimate.Estimator;
import dev.lockstep.pricing.estimate.Recipe;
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

class PathWorkTest {
    private static final PricerOptions OPTIONS =
            PricerOptions.DEFAULT.withSeed(-5).withDevice(Device.CPU).withStepsPerYear(12);

    /** Cuts the work at random, and gives it to the task code. */
    private static final class Shredder implements PricingBackend {
        private final SplittableRandom random = new SplittableRandom(1);
        private final List<Slot> slots;
        Effort effort = Effort.NONE;

        Shredder(Slot... slots) {
            this.slots = List.of(slots);
        }

        @Override
        public void watch(Monitor monitor) {}

        @Override
        public int batchAssets() {
            return random.nextInt(5, 30);
        }

        @Override
        public int batchFits() {
            return 3;
        }

        @Override
        public List<Estimator> fit(List<Recipe> recipes) {
            List<byte[]> pieces = IntStream.range(0, recipes.size())
                    .mapToObj(i -> FitWork.piece(recipes, i, i + 1))
                    .toList();
            return List.copyOf(FitWork.estimators(
                            Slots.run(new FitWork(), pieces, slots, random).result())
                    .values());
        }

        @Override
        public void expect(double cost) {}

        @Override
        public double appetite() {
            return Double.MAX_VALUE;
        }

        @Override
        public int width() {
            return 1;
        }

        @Override
        public List<Sums> run(long seed, List<Job> jobs) {
            double cost = jobs.stream().mapToDouble(Job::cost).sum();
            var backlog = new Backlog(jobs);
            var pieces = new ArrayList<byte[]>();
            while (!backlog.isEmpty()) {
                pieces.add(PathWork.piece(backlog.take(random.nextDouble(cost / 5), 1)));
            }
            Report report = Slots.run(new PathWork(seed, "auto", false), pieces, slots, random);
            effort = effort.plus(report.effort());
            return List.copyOf(PathWork.sums(report.result()).values());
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
        var site = new Shredder(slots);
        assertThat(Books.price(Backstage.pricer(options, _ -> site))).isEqualTo(Books.price(Pricer.of(options)));
        return site.effort;
    }

    @Test
    void anyCutOfThePathsGivesOneMachinesPricesAndGreeks() {
        assertThat(check(OPTIONS.withPaths(10_001).withGreeks(true), Slots.CPU).tasks())
                .isGreaterThan(10);
        check(OPTIONS.withPaths(9).withVarianceReduction(VarianceReduction.NONE), Slots.CPU);
    }

    @Test
    @Tag("gpu")
    void soDoesAMixOfGpuAndCpuTasks() {
        Needs.gpu();
        Effort effort = check(OPTIONS.withTolerance(0.003).withGreeks(true), Slots.GPU, Slots.GPU, Slots.CPU);
        assertThat(effort.onGpus()).isStrictlyBetween(0.0, effort.size());
    }
}
