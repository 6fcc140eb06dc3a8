package dev.lockstep.pricing.engine.gpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.lockstep.pricing.engine.ExactSums;
import dev.lockstep.pricing.engine.PathEngine;
import dev.lockstep.pricing.engine.SampleRange;
import dev.lockstep.pricing.program.BoundProgram;
import dev.lockstep.pricing.program.Program;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Simulates paths on one GPU. A call makes one kernel launch for each distinct program among its ranges. */
public final class GpuPathEngine implements PathEngine {
    /**
     * This takes about 15 ms on an H100, so even a GPU with slow multiprocessors stays far below a display's watchdog
     * limit.
     */
    private static final double SLICE_COST_PER_MULTIPROCESSOR = 0x1p32;

    private static final int MULTIPROCESSOR_WARPS = 16;

    /**
     * One warp for each scheduler. With sixteen, the longest paths would occupy an H100's multiprocessor for half a
     * second.
     */
    private static final int WARPS_UNDER_A_WATCHDOG = 4;

    /**
     * The free memory that the engine requires. Kernels and buffers are created later, as work arrives, so a GPU that
     * has no room for those of a large batch is refused at the start.
     */
    private static final long MIN_BYTES = 4 * GpuResources.DRIVER_BYTES;

    /** The number of fields of {@code SampleRange} in {@code simulate.cu}. */
    private static final int RANGE_FIELDS = 6;

    private final Gpu gpu;
    private final Profile profile;
    private final Stream stream;
    private final Map<Program, Kernel> kernels = new HashMap<>();
    private final GrowingBuffer table = new GrowingBuffer();
    private final GrowingBuffer data = new GrowingBuffer();
    private final GrowingBuffer limbs = new GrowingBuffer();

    /**
     * Throws {@link UnavailableException} if the GPU does not exist, has no compiler, or has too little free memory.
     */
    public GpuPathEngine(Device.Gpu device, Profile profile) {
        this.gpu = Gpu.get(device.index());
        gpu.requireCompiler();
        gpu.requireMemory("pricing", MIN_BYTES, Long.MAX_VALUE);
        this.profile = profile;
        this.stream = gpu.newStream();
    }

    @Override
    public List<ExactSums> run(long seed, List<SampleRange> ranges) {
        var groups = new LinkedHashMap<Program, List<Integer>>();
        for (int i = 0; i < ranges.size(); i++) {
            groups.computeIfAbsent(ranges.get(i).bound().program(), _ -> new ArrayList<>())
                    .add(i);
        }
        var all = new ExactSums[ranges.size()];
        groups.forEach((program, members) -> {
            Iterator<ExactSums> sums = launch(
                            seed, program, members.stream().map(ranges::get).toList())
                    .iterator();
            members.forEach(member -> all[member] = sums.next());
        });
        return List.of(all);
    }

    private List<ExactSums> launch(long seed, Program program, List<SampleRange> ranges) {
        Kernel kernel = kernels.computeIfAbsent(
                program,
                _ -> profile.get(Profile.Phase.COMPILE, () -> gpu.kernel(PathKernelSource.of(program), "simulate")));
        var fields = new long[RANGE_FIELDS * ranges.size()];
        var words = new int
                [ranges.stream()
                        .map(SampleRange::bound)
                        .mapToInt(bound -> bound.counts() + bound.inputs())
                        .sum()];
        long blocks = 0;
        int offset = 0;
        for (int i = 0; i < ranges.size(); i++) {
            SampleRange range = ranges.get(i);
            BoundProgram bound = range.bound();
            long[] rangeFields = {
                blocks, range.firstBlock(), range.end(), bound.blockSize(), offset, (long) offset + bound.counts()
            };
            System.arraycopy(rangeFields, 0, fields, RANGE_FIELDS * i, RANGE_FIELDS);
            blocks += range.blocks();
            offset = pack(bound, words, offset);
        }
        int limbsPerRange = ExactSums.PER_OUTPUT * program.outputs().size() * PathKernelSource.LIMBS;
        try (var arena = Arena.ofConfined()) {
            MemorySegment results = arena.allocate(JAVA_LONG, (long) limbsPerRange * ranges.size() + 1);
            // With little work, launch one thread block for each multiprocessor. A few warps of one thread block each
            // get a scheduler of their own, whereas the first warps of several thread blocks may have to share one.
            boolean few = blocks <= (long) WARPS_UNDER_A_WATCHDOG * gpu.multiprocessors();
            int resident = few ? 1 : kernel.residentBlocks(PathKernelSource.THREADS);
            int grid = (int) Math.min(blocks, (long) gpu.multiprocessors() * resident);
            long rangesAt = table.upload(arena.allocateFrom(JAVA_LONG, fields));
            long dataAt = data.upload(arena.allocateFrom(JAVA_INT, words));
            // The segment is all zeros, so uploading it clears the sums and the counter of blocks taken that follows
            // them.
            long limbsAt = limbs.upload(results);
            long takenAt = limbsAt + results.byteSize() - Long.BYTES;
            kernel.launch(
                    stream,
                    grid,
                    PathKernelSource.THREADS,
                    rangesAt,
                    ranges.size(),
                    blocks,
                    dataAt,
                    seed,
                    limbsAt,
                    takenAt);
            stream.download(limbs.withRoomFor(results), 0, results);
            stream.synchronize();
            long[] all = results.toArray(JAVA_LONG);
            return IntStream.range(0, ranges.size())
                    .mapToObj(i -> sums(ranges.get(i), all, i * limbsPerRange, (i + 1) * limbsPerRange))
                    .toList();
        }
    }

    private static int pack(BoundProgram bound, int[] words, int from) {
        int offset = from;
        for (int i = 0; i < bound.counts(); i++) {
            words[offset++] = bound.count(i);
        }
        for (int i = 0; i < bound.inputs(); i++) {
            words[offset++] = Float.floatToRawIntBits((float) bound.input(i));
        }
        return offset;
    }

    private static ExactSums sums(SampleRange range, long[] all, int from, int to) {
        var scaled = new ArrayList<BigInteger>();
        boolean finite = true;
        for (int first = from; first < to; first += PathKernelSource.LIMBS) {
            BigInteger sum = BigInteger.ZERO;
            for (int limb = 0; limb < PathKernelSource.LIMBS - 1; limb++) {
                if (all[first + limb] != 0) {
                    sum = sum.add(BigInteger.valueOf(all[first + limb]).shiftLeft(Integer.SIZE * limb));
                }
            }
            scaled.add(sum);
            finite &= all[first + PathKernelSource.LIMBS - 1] == 0;
        }
        return new ExactSums(range.end() - range.first(), scaled, finite);
    }

    @Override
    public double sliceCost() {
        return SLICE_COST_PER_MULTIPROCESSOR * gpu.multiprocessors();
    }

    @Override
    public int sliceBlocks() {
        return (gpu.hasWatchdog() ? WARPS_UNDER_A_WATCHDOG : MULTIPROCESSOR_WARPS) * gpu.multiprocessors();
    }

    @Override
    public void close() {
        try (stream;
                table;
                data;
                limbs) {
            kernels.clear();
        }
    }

    /** A buffer in GPU memory that is reallocated when it is too small. */
    private final class GrowingBuffer implements AutoCloseable {
        private @Nullable DeviceBuffer buffer;

        DeviceBuffer withRoomFor(MemorySegment content) {
            if (buffer == null || buffer.bytes() < content.byteSize()) {
                close();
                buffer = gpu.allocate(content.byteSize());
            }
            return buffer;
        }

        long upload(MemorySegment content) {
            DeviceBuffer to = withRoomFor(content);
            stream.upload(content, to, 0);
            return to.address();
        }

        @Override
        public void close() {
            if (buffer != null) {
                buffer.close();
                buffer = null;
            }
        }
    }
}
