package dev.lockstep.life.census.gpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.analysis.ObjectSeparator;
import dev.lockstep.life.analysis.RunningPattern;
import dev.lockstep.life.census.CensusContext;
import dev.lockstep.life.census.SoupResults;
import dev.lockstep.life.census.board.KnownSpaceships;
import dev.lockstep.life.census.soup.SoupBatch;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.Stream;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The buffers and the stream for running the census kernel, one launch at a time. They belong to the {@link GpuResources}
 * that the constructor is given.
 */
final class SoupLaunch {
    static final int MAX_SOUPS = 1 << 19;

    private static final int HASH_BYTES = 32;
    private static final int HASH_THREADS = 128;

    /** Room for the longest root in UTF-8. */
    private static final int MAX_ROOT_BYTES = 1024;

    private static final int REPORT_WORDS = 1 + CommonClusterTable.SIDE;
    private static final int REPORTS_PER_TASK = 256;

    // Offsets, in words, of the fields of the struct Results in ash.cuh.
    private static final int REPORTED = 1;
    private static final int COUNTS = 2;
    private static final int INTERVALS = COUNTS + CommonClusterTable.CAPACITY;

    /** The two functions of {@code soups.cu}. */
    record Kernels(Kernel hashSeeds, Kernel soups) {}

    /** What a launch has counted, and the numbers of the soups that it has deferred. */
    @SuppressWarnings("ArrayRecordComponent")
    record LaunchResult(SoupResults results, long[] deferred) {}

    /** A buffer on the GPU, with a staging buffer of the same size on the host. */
    private final class MirroredBuffer {
        final DeviceBuffer device;
        final MemorySegment host;

        MirroredBuffer(Gpu gpu, long bytes) {
            device = resources.own(gpu.allocate(bytes));
            host = resources.own(gpu.allocateStaging(bytes)).segment();
        }

        void upload(long bytes) {
            stream.upload(host.asSlice(0, bytes), device, 0);
        }

        void upload(MemorySegment from) {
            host.copyFrom(from);
            upload(from.byteSize());
        }

        /** Waits for the stream's work, and copies the first words to an array, which is quick to read even before the JIT has run. */
        void download(int[] to, int words) {
            stream.download(device, 0, host.asSlice(0, (long) words * Integer.BYTES));
            stream.synchronizeAsleep();
            MemorySegment.copy(host, JAVA_INT, 0, to, 0, words);
        }
    }

    private final GpuResources resources;
    private final Kernels kernels;
    private final int warps;
    private final CensusContext context;
    private final Workers workers;
    private final ObjectSeparator[] separators;
    private final Stream stream;
    private final DeviceBuffer boards;
    private final DeviceBuffer hashes;
    private final MirroredBuffer root;
    private final MirroredBuffer layout;
    private final MirroredBuffer ships;
    private final MirroredBuffer slots;
    private final MirroredBuffer clusterRows;
    private final MirroredBuffer kernelResults;
    private final MirroredBuffer reports;

    // What the last run downloaded from those two buffers.
    private final int[] resultWords = new int[INTERVALS + MAX_SOUPS];
    private int[] reportWords = {};

    SoupLaunch(Gpu gpu, Kernels kernels, int warps, CensusContext context, Workers workers, GpuResources resources) {
        this.resources = resources;
        this.kernels = kernels;
        this.warps = warps;
        this.context = context;
        this.workers = workers;
        separators = new ObjectSeparator[workers.threads()];
        Arrays.setAll(separators, _ -> ObjectSeparator.forCensus(context.rule()));
        stream = resources.own(gpu.newStream());
        boards = resources.own(gpu.allocate(warps * SoupKernel.BYTES_PER_WARP));
        stream.clear(boards);
        hashes = resources.own(gpu.allocate((long) MAX_SOUPS * HASH_BYTES));
        root = new MirroredBuffer(gpu, MAX_ROOT_BYTES);
        layout = new MirroredBuffer(gpu, LayoutTable.MAX_BYTES);
        ships = new MirroredBuffer(gpu, (long) KnownSpaceships.MAX_PHASES * SoupKernel.SHIP_WORDS * Integer.BYTES);
        slots = new MirroredBuffer(gpu, (long) Short.BYTES << CommonClusterTable.SLOT_BITS);
        clusterRows =
                new MirroredBuffer(gpu, (long) CommonClusterTable.CAPACITY * CommonClusterTable.SIDE * Integer.BYTES);
        kernelResults = new MirroredBuffer(gpu, (long) (INTERVALS + MAX_SOUPS) * Integer.BYTES);
        reports = new MirroredBuffer(gpu, (long) SoupKernel.MAX_REPORTS * REPORT_WORDS * Integer.BYTES);
    }

    /** Hashes the seeds, runs the soups, and waits until the results have been downloaded. */
    void run(SoupBatch batch, int[] layoutTable, CommonClusterTable.Snapshot clusterTable) {
        byte[] rootBytes = batch.root().getBytes(UTF_8);
        root.upload(MemorySegment.ofArray(Arrays.copyOf(rootBytes, MAX_ROOT_BYTES)));
        layout.upload(MemorySegment.ofArray(layoutTable));
        kernels.hashSeeds.launch(
                stream,
                Math.ceilDiv(batch.size(), HASH_THREADS),
                HASH_THREADS,
                root.device.address(),
                rootBytes.length,
                batch.first(),
                batch.size(),
                hashes.address());
        List<KnownSpaceships.Phase> phases = context.ships().phases();
        SoupKernel.writeShips(phases, ships.host);
        ships.upload(ships.host.byteSize());
        slots.upload(MemorySegment.ofArray(clusterTable.slots()));
        clusterRows.upload(MemorySegment.ofArray(clusterTable.rows())
                .asSlice(0, (long) clusterTable.objects().size() * CommonClusterTable.SIDE * Integer.BYTES));
        stream.clear(kernelResults.device);
        kernels.soups.launch(
                stream,
                Math.min(warps, batch.size()),
                SoupKernel.THREADS,
                hashes.address(),
                layout.device.address(),
                batch.size(),
                boards.address(),
                ships.device.address(),
                phases.size(),
                slots.device.address(),
                clusterRows.device.address(),
                kernelResults.device.address(),
                reports.device.address());
        kernelResults.download(resultWords, INTERVALS + batch.size());
        if (reportWords.length < reported() * REPORT_WORDS) {
            reportWords = new int[reported() * REPORT_WORDS];
        }
        reports.download(reportWords, reported() * REPORT_WORDS);
    }

    private int reported() {
        return Math.min(resultWords[REPORTED], SoupKernel.MAX_REPORTS);
    }

    /** Reads the results of the last run. */
    LaunchResult readResults(
            SoupBatch batch, CommonClusterTable.Snapshot snapshot, CommonClusterTable clusterTable, long minLifespan) {
        var results = new SoupResults();
        LongStream.Builder deferred = LongStream.builder();
        for (int i = 0; i < batch.size(); i++) {
            int intervals = resultWords[INTERVALS + i];
            if (intervals == SoupKernel.DEFERRED) {
                deferred.add(batch.first() + i);
            } else {
                results.addCandidate(batch.first() + i, (long) intervals * RunningPattern.CHECK_INTERVAL, minLifespan);
            }
        }
        for (int i = 0; i < snapshot.objects().size(); i++) {
            int count = resultWords[COUNTS + i];
            if (count > 0) {
                snapshot.objects().get(i).forEach(apgcode -> results.addCommon(apgcode, count));
            }
        }
        workers.forEach(Math.ceilDiv(reported(), REPORTS_PER_TASK), (worker, task) -> {
            SoupResults named = name(batch, task * REPORTS_PER_TASK, separators[worker], clusterTable);
            synchronized (results) {
                results.addAll(named);
            }
        });
        return new LaunchResult(results, deferred.build().toArray());
    }

    /** Names the objects in up to {@link #REPORTS_PER_TASK} reported clusters, from index {@code first} on. */
    private SoupResults name(SoupBatch batch, int first, ObjectSeparator separator, CommonClusterTable clusterTable) {
        var results = new SoupResults();
        var named = new HashMap<CellSet, List<String>>();
        for (int i = first; i < Math.min(reported(), first + REPORTS_PER_TASK); i++) {
            int index = reportWords[i * REPORT_WORDS];
            if (resultWords[INTERVALS + index] != SoupKernel.DEFERRED) {
                named.computeIfAbsent(
                                cluster(i * REPORT_WORDS + 1), cluster -> clusterTable.objectsOf(cluster, separator))
                        .forEach(apgcode -> results.addObject(apgcode, batch.first() + index));
            }
        }
        clusterTable.addReported(results, named);
        return results;
    }

    private CellSet cluster(int at) {
        var builder = new CellSet.Builder(CommonClusterTable.SIDE);
        for (int row = 0; row < CommonClusterTable.SIDE; row++) {
            builder.addRow(Integer.toUnsignedLong(reportWords[at + row]), 0, row, 1);
        }
        return builder.build();
    }
}
