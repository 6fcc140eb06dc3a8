package dev.lockstep.spark.census;

import dev.lockstep.life.Census;
import dev.lockstep.life.CensusBackend;
import dev.lockstep.life.Rule;
import dev.lockstep.life.SoupRange;
import dev.lockstep.life.SoupSearch;
import dev.lockstep.life.SoupSearchOptions;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.spark.task.Report;
import dev.lockstep.spark.wave.Cluster;
import dev.lockstep.spark.wave.Connection;
import dev.lockstep.spark.wave.Pace;
import dev.lockstep.spark.wave.Wave;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/**
 * Counts soups on a Spark cluster. It runs the range as a series of jobs (waves), and merges their results in order. So
 * the driver holds only one census, whatever the size of the range, and can save that as a checkpoint.
 */
public final class SparkCensusBackend implements CensusBackend {
    private static final double FIRST_TASK_SOUPS = 512;

    /**
     * A GPU's tasks are this many times longer, because it spends most of a second of each on learning the common
     * objects, and on waiting for the last soups that it deferred to the CPU.
     */
    private static final double GPU_TASK_TIME_FACTOR = 4;

    /** While one wave merges and the next one's last tasks end, a third keeps the other slots busy. */
    private static final int WAVES_AT_ONCE = 3;

    private final Cluster cluster;
    private final Profile profile;
    private final CensusWork work;
    private final Census empty;
    private final Pace pace = new Pace(FIRST_TASK_SOUPS, GPU_TASK_TIME_FACTOR);

    private SparkCensusBackend(Connection connection, Rule rule, String symmetry, SoupSearchOptions options) {
        // A local backend on the driver refuses a bad rule or symmetry before any job starts.
        SoupSearchOptions onDriver =
                options.withDevice(Device.CPU).withThreads(1).withVerification(false);
        try (CensusBackend local = CensusBackend.local(rule, symmetry, onDriver)) {
            empty = local.count(new SoupRange("", 0, 0), 0, Monitor.NONE, Optional.empty());
        }
        profile = options.profile();
        cluster = new Cluster(connection, profile);
        work = new CensusWork(
                rule.toString(), empty.symmetry(), options.device().toString(), options.verification());
    }

    /** Prepares a search that counts its soups on a cluster. */
    public static SoupSearch search(Connection connection, Rule rule, String symmetry, SoupSearchOptions options) {
        return SoupSearch.of(new SparkCensusBackend(connection, rule, symmetry, options));
    }

    @Override
    public Census count(SoupRange range, long minLifespan, Monitor monitor, Optional<Consumer<Census>> checkpoints) {
        return profile.get(Profile.Phase.KERNELS, () -> countInWaves(range, minLifespan, monitor, checkpoints));
    }

    private Census countInWaves(
            SoupRange range, long minLifespan, Monitor monitor, Optional<Consumer<Census>> checkpoints) {
        Deque<Wave> running = new ArrayDeque<>();
        Census soFar = empty;
        SoupRange rest = range;
        try {
            while (soFar.soups() < range.count() && !monitor.cancelled()) {
                while (rest.count() > 0 && running.size() < WAVES_AT_ONCE) {
                    rest = launch(rest, Math.max(minLifespan, soFar.lifespanThreshold()), running, monitor);
                }
                Report report = cluster.finish(running.remove(), monitor);
                soFar = soFar.merge(CensusWork.fromBytes(report.result(), CensusWork.Result.class)
                        .census());
                pace.hear(report.effort());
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
            running.reversed().forEach(Wave::close);
        }
        return soFar;
    }

    /** Starts a wave on the first soups of a range, and returns the rest of the range. */
    private SoupRange launch(SoupRange soups, long minLifespan, Deque<Wave> running, Monitor monitor) {
        int slots = cluster.slots(monitor);
        var inputs = new ArrayList<byte[]>();
        long next = soups.first();
        while (next < soups.end() && inputs.size() < pace.tasks(slots)) {
            long remaining = soups.end() - next;
            long count = Math.clamp((long) pace.next((double) remaining, slots), 1, remaining);
            var input = new CensusWork.Input(new SoupRange(soups.root(), next, count), minLifespan);
            inputs.add(CensusWork.toBytes(input));
            next += count;
        }
        var taken = new SoupRange(soups.root(), soups.first(), next - soups.first());
        running.add(cluster.start(taken.toString(), work, inputs, monitor));
        return new SoupRange(soups.root(), next, soups.end() - next);
    }

    @Override
    public Device device() {
        return cluster.device();
    }

    @Override
    public String reason() {
        return cluster.reason() + (work.verification() ? "; each task verified its soups" : "");
    }

    @Override
    public void close() {
        cluster.close();
    }
}
