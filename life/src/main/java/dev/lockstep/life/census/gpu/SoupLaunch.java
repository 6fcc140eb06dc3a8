package dev.lockstep.life.census.gpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.analysis.ObjectSeparator;
import dev.lockstep.life.analysis.Orbit;
import dev.lockstep.life.analysis.RunningPattern;
import dev.lockstep.life.census.BatchRange;
import dev.lockstep.life.census.CensusContext;
import dev.lockstep.life.census.KnownSpaceships;
import dev.lockstep.life.census.SoupGenerator;
import dev.lockstep.life.census.SoupResults;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.Resources;
import dev.lockstep.runtime.cuda.Stream;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.stream.LongStream;

/** The memory and the stream of one launch at a time. They are freed with the resources that it is given. */
final class SoupLaunch {
    static final int MOST_SOUPS = 1 << 18;

    private static final int SOUP_BYTES = SoupGenerator.SIDE * Integer.BYTES;
    private static final int SOUPS_IN_A_TASK = 4096;
    private static final int REPORT_WORDS = 1 + CommonClusterTable.SIDE;
    private static final int REPORTS_IN_A_TASK = 256;

    // The words of the kernel's Results.
    private static final int REPORTED = 1;
    private static final int COUNTS = 2;
    private static final int STRIDES = COUNTS + CommonClusterTable.CAPACITY;

    /** What a launch has counted, and the soups that it has passed on. */
    @SuppressWarnings("ArrayRecordComponent")
    record Yield(SoupResults finds, long[] hard) {}

    /** A buffer on the card, and its twin on the host. */
    private final class Twin {
        final DeviceBuffer device;
        final MemorySegment host;

        Twin(Gpu gpu, long bytes) {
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

        void download(long words) {
            stream.download(device, 0, host.asSlice(0, words * Integer.BYTES));
            stream.synchronize();
        }

        int word(long index) {
            return host.getAtIndex(JAVA_INT, index);
        }
    }

    private final Resources resources;
    private final Kernel kernel;
    private final int warps;
    private final CensusContext culture;
    private final Workers workers;
    private final ObjectSeparator[] splitters;
    private final Stream stream;
    private final DeviceBuffer boards;
    private final Twin soups;
    private final Twin ships;
    private final Twin slots;
    private final Twin clusters;
    private final Twin results;
    private final Twin reports;

    SoupLaunch(Gpu gpu, Kernel kernel, int warps, CensusContext culture, Workers workers, Resources resources) {
        this.resources = resources;
        this.kernel = kernel;
        this.warps = warps;
        this.culture = culture;
        this.workers = workers;
        splitters = new ObjectSeparator[workers.threads()];
        Arrays.setAll(splitters, _ -> new ObjectSeparator(culture.table()));
        stream = resources.own(gpu.newStream());
        boards = resources.own(gpu.allocate(warps * SoupKernel.BYTES_FOR_A_WARP));
        stream.clear(boards);
        soups = new Twin(gpu, (long) MOST_SOUPS * SOUP_BYTES);
        ships = new Twin(gpu, (long) KnownSpaceships.MOST_PHASES * SoupKernel.SHIP_WORDS * Integer.BYTES);
        slots = new Twin(gpu, (long) Short.BYTES << CommonClusterTable.SLOT_BITS);
        clusters = new Twin(gpu, (long) CommonClusterTable.CAPACITY * CommonClusterTable.SIDE * Integer.BYTES);
        results = new Twin(gpu, (long) (STRIDES + MOST_SOUPS) * Integer.BYTES);
        reports = new Twin(gpu, (long) SoupKernel.MOST_REPORTS * REPORT_WORDS * Integer.BYTES);
    }

    /** Makes the soups and runs the kernel on them, and waits for its results. */
    void run(BatchRange batch, CommonClusterTable.Edition commons) {
        workers.forEach(Math.ceilDiv(batch.size(), SOUPS_IN_A_TASK), (_, task) -> {
            SoupGenerator maker = batch.maker();
            for (int i = task * SOUPS_IN_A_TASK; i < Math.min(batch.size(), (task + 1) * SOUPS_IN_A_TASK); i++) {
                MemorySegment.copy(
                        maker.rows(batch.first() + i),
                        0,
                        soups.host,
                        JAVA_INT,
                        (long) i * SOUP_BYTES,
                        SoupGenerator.SIDE);
            }
        });
        soups.upload((long) batch.size() * SOUP_BYTES);
        List<KnownSpaceships.Phase> phases = culture.ships().phases();
        SoupKernel.writeShips(phases, ships.host);
        ships.upload(ships.host.byteSize());
        slots.upload(MemorySegment.ofArray(commons.slots()));
        clusters.upload(MemorySegment.ofArray(commons.rows())
                .asSlice(0, (long) commons.objects().size() * CommonClusterTable.SIDE * Integer.BYTES));
        stream.clear(results.device);
        kernel.launch(
                stream,
                Math.min(warps, batch.size()),
                SoupKernel.THREADS,
                soups.device.address(),
                batch.size(),
                boards.address(),
                ships.device.address(),
                phases.size(),
                slots.device.address(),
                clusters.device.address(),
                results.device.address(),
                reports.device.address());
        results.download(STRIDES + (long) batch.size());
        reports.download((long) reported() * REPORT_WORDS);
    }

    private int reported() {
        return Math.min(results.word(REPORTED), SoupKernel.MOST_REPORTS);
    }

    /** Reads the results of the last run. */
    Yield harvest(
            BatchRange batch, CommonClusterTable.Edition edition, CommonClusterTable commons, long leastLifespan) {
        var finds = new SoupResults();
        LongStream.Builder hard = LongStream.builder();
        for (int i = 0; i < batch.size(); i++) {
            int strides = results.word(STRIDES + (long) i);
            if (strides == SoupKernel.HARD) {
                hard.add(batch.first() + i);
            } else {
                finds.addCandidate(batch.first() + i, (long) strides * RunningPattern.STRIDE, leastLifespan);
            }
        }
        for (int i = 0; i < edition.objects().size(); i++) {
            int count = results.word(COUNTS + (long) i);
            if (count > 0) {
                edition.objects().get(i).forEach(apgcode -> finds.addCommon(apgcode, count));
            }
        }
        workers.forEach(Math.ceilDiv(reported(), REPORTS_IN_A_TASK), (worker, task) -> {
            SoupResults named = name(batch, task * REPORTS_IN_A_TASK, splitters[worker], commons);
            synchronized (finds) {
                finds.addAll(named);
            }
        });
        return new Yield(finds, hard.build().toArray());
    }

    /** Names the objects in a task's share of the reported clusters. */
    private SoupResults name(BatchRange batch, int first, ObjectSeparator splitter, CommonClusterTable commons) {
        var finds = new SoupResults();
        var named = new HashMap<CellSet, List<String>>();
        for (long i = first; i < Math.min(reported(), first + REPORTS_IN_A_TASK); i++) {
            int index = reports.word(i * REPORT_WORDS);
            if (results.word(STRIDES + (long) index) != SoupKernel.HARD) {
                named.computeIfAbsent(
                                cluster(i * REPORT_WORDS + 1),
                                cluster -> splitter.objects(Orbit.closed(cluster, culture.table())))
                        .forEach(apgcode -> finds.addObject(apgcode, batch.first() + index));
            }
        }
        commons.note(finds, named);
        return finds;
    }

    private CellSet cluster(long at) {
        var builder = new CellSet.Builder(CommonClusterTable.SIDE);
        for (int row = 0; row < CommonClusterTable.SIDE; row++) {
            builder.addRow(Integer.toUnsignedLong(reports.word(at + row)), 0, row);
        }
        return builder.build();
    }
}
