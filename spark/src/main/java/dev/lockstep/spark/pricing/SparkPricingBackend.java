package dev.lockstep.spark.pricing;

import dev.lockstep.pricing.Pricer;
import dev.lockstep.pricing.PricerOptions;
import dev.lockstep.pricing.spi.FitResult;
import dev.lockstep.pricing.spi.FitTask;
import dev.lockstep.pricing.spi.PricingBackend;
import dev.lockstep.pricing.spi.SampleQueue;
import dev.lockstep.pricing.spi.SampleResult;
import dev.lockstep.pricing.spi.SampleTask;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.spark.task.Report;
import dev.lockstep.spark.task.Work;
import dev.lockstep.spark.wave.Cluster;
import dev.lockstep.spark.wave.Connection;
import dev.lockstep.spark.wave.Pace;
import java.util.ArrayList;
import java.util.List;

/** Sends a pricer's fits and paths to a Spark cluster. The driver still decides how many paths each option needs. */
public final class SparkPricingBackend implements PricingBackend {
    /** The cost of the first tasks, before any speed has been measured. It takes one core about a tenth of a second. */
    private static final double FIRST_COST = 1e9;

    /** The next wave depends on this one's results, so waves cannot overlap. Long waves make up for the idle time. */
    private static final int ROUNDS_IN_A_WAVE = 3;

    /** The maximum number of fit tasks. It is fixed, because fits run first, perhaps before any executor has joined. */
    private static final int MAX_FIT_TASKS = 512;

    /**
     * Limits the dates fitted in one wave. A boundary takes up to 500 bytes a date, and a wave's come back as one
     * result.
     */
    private static final int MAX_FIT_DATES = 1 << 18;

    /**
     * The driver's heap for each asset of a batch and, in the next constant, for each fitted option, at their largest.
     */
    private static final long ASSET_BYTES = 128 << 10;

    private static final long FIT_BYTES = 4 << 20;

    private final PricerOptions options;
    private final Cluster cluster;
    private final Pace pace = new Pace(FIRST_COST, 1);
    private Monitor monitor = Monitor.NONE;

    private SparkPricingBackend(Connection connection, PricerOptions options) {
        this.options = options;
        this.cluster = new Cluster(connection, options.profile());
    }

    public static Pricer pricer(Connection connection, PricerOptions options) {
        return Pricer.of(options, new SparkPricingBackend(connection, options));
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
            for (int dates = 0; end < tasks.size() && dates < MAX_FIT_DATES; end++) {
                dates += tasks.get(end).dates();
            }
            fitted.addAll(fitInOneWave(tasks.subList(fitted.size(), end)));
        }
        return fitted;
    }

    private List<FitResult> fitInOneWave(List<FitTask> tasks) {
        int each = Math.max(cluster.threadsOfATask(monitor), Math.ceilDiv(tasks.size(), MAX_FIT_TASKS));
        var inputs = new ArrayList<byte[]>();
        for (int first = 0; first < tasks.size(); first += each) {
            inputs.add(FitWork.input(tasks, first, Math.min(first + each, tasks.size())));
        }
        Report report = run("exercise rules of " + tasks.size() + " options", new FitWork(), inputs);
        return FitWork.results(report.result());
    }

    /** Does nothing, because a task uses the GPU that Spark gives it, however small the job is. */
    @Override
    public void expectCost(double cost) {}

    @Override
    public double sliceCost() {
        return ROUNDS_IN_A_WAVE * pace.round(cluster.slots(monitor));
    }

    @Override
    public int sliceBlocks() {
        return cluster.slots(monitor);
    }

    @Override
    public List<SampleResult> simulate(long seed, List<SampleTask> tasks) {
        int slots = cluster.slots(monitor);
        double remaining = tasks.stream().mapToDouble(SampleTask::cost).sum();
        var queue = new SampleQueue(tasks);
        var inputs = new ArrayList<byte[]>();
        while (!queue.isEmpty()) {
            List<SampleQueue.Part> parts = queue.take(pace.next(remaining, slots), 1);
            remaining -= parts.stream().mapToDouble(part -> part.task().cost()).sum();
            inputs.add(PathWork.input(parts));
        }
        var work = new PathWork(seed, options.device().toString(), options.verification());
        Report report = run("paths of " + tasks.size() + " options", work, inputs);
        pace.hear(report.effort());
        return PathWork.results(report.result());
    }

    private Report run(String description, Work work, List<byte[]> inputs) {
        return cluster.finish(cluster.start(description, work, inputs, monitor), monitor);
    }

    @Override
    public Device device() {
        return cluster.device();
    }

    @Override
    public String reason() {
        return cluster.reason();
    }

    @Override
    public void close() {
        cluster.close();
    }
}
