package dev.lockstep.spark.census;

import dev.lockstep.life.Census;
import dev.lockstep.life.CensusBackend;
import dev.lockstep.life.RareFind;
import dev.lockstep.life.Rule;
import dev.lockstep.life.SoupRange;
import dev.lockstep.life.SoupSearchOptions;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.spark.SparkConnection;
import dev.lockstep.spark.job.JobRunner;
import dev.lockstep.spark.job.SparkJob;
import dev.lockstep.spark.job.TaskSizer;
import dev.lockstep.spark.task.TaskOutcome;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/**
 * Counts soups on a Spark cluster. It runs the range as a series of Spark jobs, and merges their results in order. So
 * the driver holds only one census, whatever the size of the range, and can save that as a checkpoint.
 */
public final class SparkCensusBackend implements CensusBackend {
    /** The size of the first tasks, before any speed has been measured. */
    private static final double FIRST_TASK_SOUPS = 512;

    /**
     * A GPU's tasks are this many times longer, because it spends most of a second of each on learning the common
     * objects, and on waiting for the last soups that it deferred to the CPU.
     */
    private static final double GPU_TASK_TIME_FACTOR = 4;

    /** While one job merges its results and the next one's last tasks end, a third keeps the other slots busy. */
    private static final int MAX_RUNNING_JOBS = 3;

    private final JobRunner runner;
    private final Profile profile;
    private final CensusFunction function;
    private final Census empty;
    private final Consumer<RareFind> rareFinds;
    private final TaskSizer sizer = new TaskSizer(FIRST_TASK_SOUPS, GPU_TASK_TIME_FACTOR);

    public SparkCensusBackend(SparkConnection connection, Rule rule, String symmetry, SoupSearchOptions options) {
        // A local backend on the driver refuses a bad rule or symmetry before any job starts.
        SoupSearchOptions onDriver =
                options.withDevice(Device.CPU).withThreads(1).withVerification(false);
        try (CensusBackend local = CensusBackend.local(rule, symmetry, onDriver)) {
            empty = local.count(new SoupRange("", 0, 0), 0, Monitor.NONE, Optional.empty());
        }
        profile = options.profile();
        rareFinds = options.rareFinds();
        runner = new JobRunner(connection, profile);
        function = new CensusFunction(
                empty.rule().toString(), empty.symmetry(), options.device().toString(), options.verification());
    }

    @Override
    public Census count(SoupRange range, long minLifespan, Monitor monitor, Optional<Consumer<Census>> checkpoints) {
        return profile.get(Profile.Phase.KERNELS, () -> countInJobs(range, minLifespan, monitor, checkpoints));
    }

    private Census countInJobs(
            SoupRange range, long minLifespan, Monitor monitor, Optional<Consumer<Census>> checkpoints) {
        Deque<SparkJob<CensusFunction.Result>> running = new ArrayDeque<>();
        Census soFar = empty;
        SoupRange rest = range;
        try {
            while (soFar.soups() < range.count() && !monitor.cancelled()) {
                while (rest.count() > 0 && running.size() < MAX_RUNNING_JOBS) {
                    rest = startJob(rest, Math.max(minLifespan, soFar.lifespanThreshold()), running, monitor);
                }
                TaskOutcome.Success<CensusFunction.Result> outcome = runner.await(running.remove(), monitor);
                Census before = soFar;
                soFar = soFar.merge(outcome.result().census());
                passOnFinds(before, soFar);
                sizer.update(outcome.statistics());
                monitor.progress((double) soFar.soups() / (double) range.count());
                if (checkpoints.isPresent() && soFar.soups() < range.count()) {
                    checkpoints.get().accept(soFar);
                }
            }
        } catch (CancellationException e) {
            if (!monitor.cancelled()) {
                throw e;
            }
        } finally {
            running.reversed().forEach(SparkJob::close);
        }
        return soFar;
    }

    /** Passes on the samples of rare objects that a job has added. Its soups come after all earlier ones. */
    private void passOnFinds(Census before, Census after) {
        for (String apgcode : after.rare()) {
            after.samples(apgcode).stream()
                    .skip(before.samples(apgcode).size())
                    .forEach(soup -> rareFinds.accept(new RareFind(apgcode, soup, after.seed(soup))));
        }
    }

    /** Starts a job of one round of tasks on the first soups of a range, and returns the rest of the range. */
    private SoupRange startJob(
            SoupRange soups, long minLifespan, Deque<SparkJob<CensusFunction.Result>> running, Monitor monitor) {
        int slots = runner.slots(monitor);
        var inputs = new ArrayList<CensusFunction.Input>();
        long next = soups.first();
        while (next < soups.end() && inputs.size() < sizer.tasksPerRound(slots)) {
            long remaining = soups.end() - next;
            long count = Math.clamp((long) sizer.nextTaskSize((double) remaining, slots), 1, remaining);
            inputs.add(new CensusFunction.Input(new SoupRange(soups.root(), next, count), minLifespan));
            next += count;
        }
        var taken = new SoupRange(soups.root(), soups.first(), next - soups.first());
        running.add(runner.start(taken.toString(), function, inputs, monitor));
        return new SoupRange(soups.root(), next, soups.end() - next);
    }

    @Override
    public Device device() {
        return runner.device();
    }

    @Override
    public String reason() {
        return runner.reason() + (function.verification() ? "; each task verified its soups" : "");
    }

    @Override
    public void close() {
        runner.close();
    }
}
