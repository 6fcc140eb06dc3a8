package dev.lockstep.spark.pricing;

import dev.lockstep.pricing.PricerOptions;
import dev.lockstep.pricing.spi.FitResult;
import dev.lockstep.pricing.spi.FitTask;
import dev.lockstep.pricing.spi.PricingBackend;
import dev.lockstep.pricing.spi.SampleQueue;
import dev.lockstep.pricing.spi.SampleResult;
import dev.lockstep.pricing.spi.SampleTask;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.spark.SparkConnection;
import dev.lockstep.spark.job.JobRunner;
import dev.lockstep.spark.job.SparkJob;
import dev.lockstep.spark.job.TaskSizer;
import dev.lockstep.spark.task.TaskOutcome;
import java.util.ArrayList;
import java.util.List;

/** Sends a pricer's fits and paths to a Spark cluster. The driver still decides how many paths each option needs. */
public final class SparkPricingBackend implements PricingBackend {
    /** The cost of the first tasks, before any speed has been measured. It takes one core about a tenth of a second. */
    private static final double FIRST_TASK_COST = 1e9;

    /** The next job depends on this one's results, so jobs cannot overlap. Long jobs make up for the idle time. */
    private static final int ROUNDS_PER_JOB = 3;

    /** The maximum number of fit tasks. It is fixed, because fits run first, perhaps before any executor has joined. */
    private static final int MAX_FIT_TASKS = 512;

    /**
     * Limits the dates fitted in one job. A boundary takes up to 500 bytes a date, and all the boundaries of a job come
     * back as one result.
     */
    private static final int MAX_FIT_DATES_PER_JOB = 1 << 18;

    /** The maximum heap that the driver needs for each asset of a batch. */
    private static final long ASSET_BYTES = 128 << 10;

    /** The maximum heap that the driver needs for each fitted option of a batch. */
    private static final long FIT_BYTES = 4 << 20;

    private final PricerOptions options;
    private final JobRunner runner;
    private final TaskSizer sizer = new TaskSizer(FIRST_TASK_COST, 1);
    private Monitor monitor = Monitor.NONE;

    public SparkPricingBackend(SparkConnection connection, PricerOptions options) {
        this.options = options;
        this.runner = new JobRunner(connection, options.profile());
    }

    @Override
    public void setMonitor(Monitor next) {
        monitor = next;
    }

    @Override
    public int maxBatchAssets() {
        return Math.clamp(Runtime.getRuntime().maxMemory() / ASSET_BYTES, 1 << 10, 1 << 15);
    }

    @Override
    public int maxBatchFits() {
        return Math.clamp(Runtime.getRuntime().maxMemory() / FIT_BYTES, 1 << 4, 1 << 12);
    }

    @Override
    public List<FitResult> fit(List<FitTask> tasks) {
        var fitted = new ArrayList<FitResult>();
        while (fitted.size() < tasks.size()) {
            int end = fitted.size();
            for (int dates = 0; end < tasks.size() && dates < MAX_FIT_DATES_PER_JOB; end++) {
                dates += tasks.get(end).dates();
            }
            fitted.addAll(fitInOneJob(tasks.subList(fitted.size(), end)));
        }
        return fitted;
    }

    private List<FitResult> fitInOneJob(List<FitTask> tasks) {
        int fitsPerTask = Math.max(runner.threadsPerTask(monitor), Math.ceilDiv(tasks.size(), MAX_FIT_TASKS));
        var inputs = new ArrayList<FitFunction.Input>();
        for (int first = 0; first < tasks.size(); first += fitsPerTask) {
            inputs.add(FitFunction.Input.of(tasks, first, Math.min(first + fitsPerTask, tasks.size())));
        }
        SparkJob<FitFunction.Result> job =
                runner.start("exercise boundaries of " + tasks.size() + " options", new FitFunction(), inputs, monitor);
        return runner.await(job, monitor).result().inOrder();
    }

    /** Does nothing, because a task uses the GPU that Spark gives it, however small the job is. */
    @Override
    public void expectCost(double cost) {}

    @Override
    public double sliceCost() {
        return ROUNDS_PER_JOB * sizer.workPerRound(runner.slots(monitor));
    }

    @Override
    public int sliceBlocks() {
        return runner.slots(monitor);
    }

    @Override
    public List<SampleResult> simulate(long seed, List<SampleTask> tasks) {
        int slots = runner.slots(monitor);
        double remaining = tasks.stream().mapToDouble(SampleTask::cost).sum();
        var queue = new SampleQueue(tasks);
        var inputs = new ArrayList<PathFunction.Input>();
        while (!queue.isEmpty()) {
            var input = new PathFunction.Input(queue.take(sizer.nextTaskSize(remaining, slots), 1));
            remaining -= input.cost();
            inputs.add(input);
        }
        var function = new PathFunction(seed, options.device().toString(), options.verification());
        SparkJob<PathFunction.Result> job =
                runner.start("paths of " + tasks.size() + " options", function, inputs, monitor);
        TaskOutcome.Success<PathFunction.Result> outcome = runner.await(job, monitor);
        sizer.update(outcome.statistics());
        return outcome.result().inOrder();
    }

    @Override
    public Device device() {
        return runner.device();
    }

    @Override
    public String reason() {
        return runner.reason();
    }

    @Override
    public void close() {
        runner.close();
    }
}
