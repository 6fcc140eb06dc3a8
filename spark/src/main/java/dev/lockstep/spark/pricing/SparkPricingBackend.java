package dev.lockstep.spark.pricing;

import dev.lockstep.pricing.Pricer;
import dev.lockstep.pricing.PricerOptions;
import dev.lockstep.pricing.backend.Backstage;
import dev.lockstep.pricing.backend.PricingBackend;
import dev.lockstep.pricing.engine.Backlog;
import dev.lockstep.pricing.engine.Job;
import dev.lockstep.pricing.engine.Sums;
import dev.lockstep.pricing.estimate.Estimator;
import dev.lockstep.pricing.estimate.Recipe;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.host.Execution;
import dev.lockstep.spark.task.Report;
import dev.lockstep.spark.task.Work;
import dev.lockstep.spark.wave.Cluster;
import dev.lockstep.spark.wave.Connection;
import dev.lockstep.spark.wave.Pace;
import java.util.ArrayList;
import java.util.List;

/** Sends a pricer's fits and paths to a cluster. The driver decides how many paths each option takes, as ever. */
public final class SparkPricingBackend implements PricingBackend {
    /** About a tenth of a second on one core. */
    private static final double FIRST_COST = 1e9;

    /** What comes next depends on a wave's results, so waves cannot overlap. They are long, to make up for that. */
    private static final int ROUNDS_IN_A_WAVE = 3;

    /** Fits come first, when no executor may have joined, so their tasks are not counted by the slots. */
    private static final int MOST_FIT_TASKS = 512;

    /** An exercise rule takes up to 500 bytes a date, and all of a wave's come back as one result. */
    private static final int MOST_FIT_DATES = 1 << 18;

    /** The driver's heap for each open asset, and for each fitted option. Both allow for the largest. */
    private static final long ASSET_BYTES = 128 << 10;

    private static final long FIT_BYTES = 4 << 20;

    private final Execution execution;
    private final Cluster cluster;
    private final Pace pace = new Pace(FIRST_COST, 1);
    private Monitor monitor = Monitor.NONE;

    private SparkPricingBackend(Connection connection, Execution execution) {
        this.execution = execution;
        this.cluster = new Cluster(connection, execution.profile());
    }

    public static Pricer pricer(Connection connection, PricerOptions options) {
        return Backstage.pricer(options, execution -> new SparkPricingBackend(connection, execution));
    }

    @Override
    public void watch(Monitor next) {
        monitor = next;
    }

    @Override
    public int batchAssets() {
        return Math.clamp(Runtime.getRuntime().maxMemory() / ASSET_BYTES, 1 << 10, 1 << 15);
    }

    @Override
    public int batchFits() {
        return Math.clamp(Runtime.getRuntime().maxMemory() / FIT_BYTES, 1 << 4, 1 << 12);
    }

    @Override
    public List<Estimator> fit(List<Recipe> recipes) {
        var fitted = new ArrayList<Estimator>();
        while (fitted.size() < recipes.size()) {
            int end = fitted.size();
            for (int dates = 0; end < recipes.size() && dates < MOST_FIT_DATES; end++) {
                dates += recipes.get(end).terms().dates();
            }
            fitted.addAll(fitInAWave(recipes.subList(fitted.size(), end)));
        }
        return fitted;
    }

    private List<Estimator> fitInAWave(List<Recipe> recipes) {
        int each = Math.max(cluster.threadsOfATask(monitor), Math.ceilDiv(recipes.size(), MOST_FIT_TASKS));
        var pieces = new ArrayList<byte[]>();
        for (int first = 0; first < recipes.size(); first += each) {
            pieces.add(FitWork.piece(recipes, first, Math.min(first + each, recipes.size())));
        }
        Report report = run("exercise rules of " + recipes.size() + " options", new FitWork(), pieces);
        return List.copyOf(FitWork.estimators(report.result()).values());
    }

    /** A task uses the card that it is given, whatever the size of the job. */
    @Override
    public void expect(double cost) {}

    @Override
    public double appetite() {
        return ROUNDS_IN_A_WAVE * pace.round(cluster.slots(monitor));
    }

    @Override
    public int width() {
        return cluster.slots(monitor);
    }

    @Override
    public List<Sums> run(long seed, List<Job> jobs) {
        int slots = cluster.slots(monitor);
        double remaining = jobs.stream().mapToDouble(Job::cost).sum();
        var backlog = new Backlog(jobs);
        var pieces = new ArrayList<byte[]>();
        while (!backlog.isEmpty()) {
            List<Backlog.Part> parts = backlog.take(pace.next(remaining, slots), 1);
            remaining -= parts.stream().mapToDouble(part -> part.job().cost()).sum();
            pieces.add(PathWork.piece(parts));
        }
        var work = new PathWork(seed, execution.device().toString(), execution.verification());
        Report report = run("paths of " + jobs.size() + " options", work, pieces);
        pace.hear(report.effort());
        return List.copyOf(PathWork.sums(report.result()).values());
    }

    private Report run(String description, Work work, List<byte[]> pieces) {
        return cluster.finish(cluster.start(description, work, pieces, monitor), monitor);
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
