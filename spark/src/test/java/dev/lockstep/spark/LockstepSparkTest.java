package dev.lockstep.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.Census;
import dev.lockstep.life.Rule;
import dev.lockstep.life.SoupRange;
import dev.lockstep.life.SoupSearch;
import dev.lockstep.life.SoupSearchOptions;
import dev.lockstep.pricing.Pricer;
import dev.lockstep.pricing.PricerOptions;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.spark.pricing.TestPortfolios;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskKilled;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Tests the Java API on a context such as a user might have. It has the strictest serializer, which is Kryo with required
 * registration, and a default parallelism far above its number of slots.
 */
@Timeout(300)
class LockstepSparkTest {
    private static final int MISLEADING_PARALLELISM = 1000;
    private static final SoupSearchOptions SOUPS = SoupSearchOptions.DEFAULT.withDevice(Device.CPU);
    private static final PricerOptions PATHS = PricerOptions.DEFAULT.withSeed(3).withDevice(Device.CPU);

    private static JavaSparkContext context;

    /** Records the jobs that start, and kills the first attempts of as many tasks as a test asks for. */
    private static final class JobListener extends SparkListener {
        final AtomicInteger toKill = new AtomicInteger();
        final AtomicInteger killed = new AtomicInteger();
        final List<SparkListenerJobStart> jobs = new CopyOnWriteArrayList<>();

        @Override
        public void onJobStart(SparkListenerJobStart job) {
            jobs.add(job);
        }

        @Override
        public void onTaskStart(SparkListenerTaskStart task) {
            if (task.taskInfo().attemptNumber() == 0 && toKill.getAndDecrement() > 0) {
                context.sc().killTaskAttempt(task.taskInfo().taskId(), false, "a test");
            }
        }

        @Override
        public void onTaskEnd(SparkListenerTaskEnd task) {
            killed.addAndGet(task.reason() instanceof TaskKilled ? 1 : 0);
        }

        JobListener afterPendingEvents() throws TimeoutException {
            context.sc().listenerBus().waitUntilEmpty();
            return this;
        }
    }

    private final JobListener listener = new JobListener();

    @BeforeAll
    static void start() {
        context = new JavaSparkContext(new SparkConf()
                .setMaster("local[10,4]")
                .setAppName("test")
                .set("spark.ui.enabled", "false")
                .set("spark.default.parallelism", Integer.toString(MISLEADING_PARALLELISM))
                .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .set("spark.kryo.registrationRequired", "true"));
    }

    @AfterAll
    static void stop() {
        context.stop();
    }

    @BeforeEach
    void addListener() throws TimeoutException {
        context.sc().listenerBus().waitUntilEmpty();
        context.sc().addSparkListener(listener);
    }

    @AfterEach
    void theContextIsLeftAsItWas() {
        context.sc().removeSparkListener(listener);
        assertThat(context.getJobTags()).isEmpty();
        assertThat(context.parallelize(List.of(1, 2), 1).count()).isEqualTo(2);
    }

    @Test
    void aCensusWithKilledTasksMergesInATreeToOneMachinesAnswer() throws TimeoutException {
        var range = new SoupRange("k_test", 7, 6_000);
        listener.toKill.set(4);
        var checkpoints = new ArrayList<Census>();
        try (SoupSearch spark = LockstepSpark.soupSearch(context, Rule.LIFE, "C1", SOUPS);
                SoupSearch local = SoupSearch.of(Rule.LIFE, "C1", SOUPS)) {
            assertThat(spark.count(range, Monitor.NONE, checkpoints::add)).isEqualTo(local.count(range));
        }
        assertThat(checkpoints)
                .singleElement()
                .matches(census -> census.ranges().getFirst().first() == 7);
        assertThat(listener.afterPendingEvents().killed).hasPositiveValue();
        assertThat(listener.jobs)
                .as("a stage that counts, and one that merges")
                .anyMatch(job -> job.stageInfos().size() == 2);
    }

    @Test
    void pricesToAToleranceEqualOneMachines() throws TimeoutException {
        PricerOptions options = PATHS.withTolerance(0.01).withStepsPerYear(8);
        listener.toKill.set(2);
        assertThat(TestPortfolios.price(LockstepSpark.pricer(context, options)))
                .isEqualTo(TestPortfolios.price(Pricer.of(options)));
        assertThat(listener.afterPendingEvents().jobs)
                .as("fits, pilot paths and more paths")
                .hasSizeGreaterThan(2);
    }

    @Test
    void cancellingKillsTheTasks() throws TimeoutException {
        var monitor = new Monitor() {
            @Override
            public boolean cancelled() {
                return !listener.jobs.isEmpty();
            }
        };
        try (SoupSearch search = LockstepSpark.soupSearch(context, Rule.LIFE, "C1", SOUPS)) {
            assertThat(search.count(new SoupRange("k", 0, Long.MAX_VALUE), monitor, _ -> {})
                            .soups())
                    .isLessThan(100_000);
        }
        assertThat(listener.afterPendingEvents().jobs).isNotEmpty();
        assertThat(context.statusTracker().getActiveJobIds()).isEmpty();
        listener.jobs.clear();
        try (Pricer pricer = LockstepSpark.pricer(context, PATHS.withPaths(1L << 40))) {
            assertThatThrownBy(() -> pricer.price(TestPortfolios.everyKind(), monitor))
                    .isInstanceOf(CancellationException.class);
        }
        listener.afterPendingEvents();
        assertThat(context.statusTracker().getActiveJobIds()).isEmpty();
    }

    @Test
    void aGpuThatNoExecutorHasIsRefused() {
        try (SoupSearch search =
                LockstepSpark.soupSearch(context, Rule.LIFE, "C1", SOUPS.withDevice(new Device.Gpu(99)))) {
            assertThatThrownBy(() -> search.count(new SoupRange("k", 0, 10)))
                    .hasMessageStartingWith("on an executor, ")
                    .isInstanceOfSatisfying(
                            UnavailableException.class,
                            failure -> assertThat(failure.remedies()).contains(Remedy.USE_CPU));
        }
    }

    @Test
    void aConnectionIsOpenedOnceAndOnlyWhenThereIsWork() {
        var calls = new CopyOnWriteArrayList<String>();
        var connection = new SparkConnection() {
            @Override
            public JavaSparkContext open() {
                calls.add("open");
                return context;
            }

            @Override
            public void close() {
                calls.add("close");
            }
        };
        try (SoupSearch search = LockstepSpark.soupSearch(connection, Rule.LIFE, "C1", SOUPS)) {
            assertThat(calls).isEmpty();
            assertThat(search.count(new SoupRange("k", 0, 10)).soups()).isEqualTo(10);
            assertThat(search.count(new SoupRange("k", 10, 10)).soups()).isEqualTo(10);
        }
        assertThat(calls).containsExactly("open", "close");
    }
}
