package dev.lockstep.spark.census;

import dev.lockstep.life.Rule;
import dev.lockstep.life.SoupRange;
import dev.lockstep.life.SoupSearch;
import dev.lockstep.life.SoupSearchOptions;
import dev.lockstep.life.census.file.CensusData;
import dev.lockstep.life.census.search.CensusBackend;
import dev.lockstep.life.census.search.LocalCensusBackend;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.host.Execution;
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

/** Counts soups in waves, which it adds up in order. So the driver holds one census, whatever the size of the job. */
public final class SparkCensusBackend implements CensusBackend {
    private static final double FIRST_SOUPS = 512;

    /** A GPU spends most of a second of each task on learning the common objects, and waiting for its last hard soups. */
    private static final double GPU_STRETCH = 4;

    /** While one wave merges and the next one's last tasks end, a third keeps the other slots busy. */
    private static final int WAVES_AT_ONCE = 3;

    private final Cluster cluster;
    private final Profile profile;
    private final CensusWork work;
    private final CensusData nothing;
    private final Pace pace = new Pace(FIRST_SOUPS, GPU_STRETCH);

    private SparkCensusBackend(Connection connection, Settings settings) {
        // A survey on the driver refuses what a local one would.
        try (var trial = new LocalCensusBackend(new Settings(
                settings.rule(),
                settings.symmetry(),
                new Execution(Device.CPU, 1, false, settings.execution().profile())))) {
            nothing = trial.count(new SoupRange("", 0, 0), Monitor.NONE, Optional.empty());
        }
        profile = settings.execution().profile();
        cluster = new Cluster(connection, profile);
        work = new CensusWork(
                settings.rule().toString(),
                settings.symmetry().toString(),
                settings.execution().device().toString(),
                settings.execution().verification());
    }

    public static SoupSearch search(Connection connection, Rule rule, String symmetry, SoupSearchOptions options) {
        return new SoupSearch(rule, symmetry, options, settings -> new SparkCensusBackend(connection, settings));
    }

    @Override
    public CensusData count(SoupRange range, Monitor monitor, Optional<Consumer<CensusData>> checkpoints) {
        return profile.get(Profile.Phase.KERNELS, () -> countInWaves(range, monitor, checkpoints));
    }

    private CensusData countInWaves(SoupRange range, Monitor monitor, Optional<Consumer<CensusData>> checkpoints) {
        Deque<Wave> running = new ArrayDeque<>();
        CensusData sofar = nothing;
        SoupRange rest = range;
        try {
            while (sofar.coverage().soups() < range.count() && !monitor.cancelled()) {
                while (rest.count() > 0 && running.size() < WAVES_AT_ONCE) {
                    rest = launch(rest, CensusData.leastOf(sofar.lifespans()), running, monitor);
                }
                Report report = cluster.finish(running.remove(), monitor);
                sofar = sofar.plus(CensusWork.ledger(report.result()));
                pace.hear(report.effort());
                monitor.progress((double) sofar.coverage().soups() / (double) range.count());
                if (checkpoints.isPresent() && sofar.coverage().soups() < range.count()) {
                    checkpoints.get().accept(sofar);
                }
            }
        } catch (CancellationException e) {
            if (!monitor.cancelled()) {
                throw e;
            }
        } finally {
            running.reversed().forEach(Wave::close);
        }
        return sofar;
    }

    /** Starts a wave on the first of some soups, and returns the others. */
    private SoupRange launch(SoupRange soups, long leastLifespan, Deque<Wave> running, Monitor monitor) {
        int slots = cluster.slots(monitor);
        var pieces = new ArrayList<byte[]>();
        long next = soups.first();
        while (next < soups.end() && pieces.size() < pace.tasks(slots)) {
            long remaining = soups.end() - next;
            long count = Math.clamp((long) pace.next((double) remaining, slots), 1, remaining);
            pieces.add(new CensusWork.Piece(new SoupRange(soups.root(), next, count), leastLifespan).toBytes());
            next += count;
        }
        var taken = new SoupRange(soups.root(), soups.first(), next - soups.first());
        running.add(cluster.start(taken.toString(), work, pieces, monitor));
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
