package dev.lockstep.random.cuda;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.lockstep.random.Distribution;
import dev.lockstep.random.warp.WarpParameters;
import dev.lockstep.random.warp.WarpState;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Launches the kernels that fill GPU memory from one generator. There is one instance for each generator and GPU, and
 * it lasts as long as the process. So do its tables of jump polynomials. It makes a table for each doubling of the size
 * filled, which takes 128 bytes for each warp and each 1,024 bits of state.
 */
public final class GpuFill {
    /** The name under which the kernels include a generator's header. */
    public static final String HEADER = "lockstep_random.cuh";

    private static final int THREADS = 256;
    private static final int MAX_WARPS = 2048;
    private static final int MAX_BLOCKS = 4096;
    private static final int MAX_STATE_BYTES = 1024;

    /**
     * The minimum number of rows in a warp's share of a fill. Each warp starts with a jump that costs 1,024 steps or
     * more, so a smaller share would gain little.
     */
    private static final long MIN_SHARE = 256;

    private record Key(Device.Gpu device, String generator) {}

    private static final Map<Key, GpuFill> LOADED = new ConcurrentHashMap<>();

    private final Gpu gpu;
    private final Map<Distribution, Kernel> fills;
    private final Kernel toDoubles;
    private final Stream stream;
    private final DeviceBuffer state;
    private final Map<Long, DeviceBuffer> jumpsByShare = new HashMap<>();

    private GpuFill(Gpu gpu, KernelSource source) {
        this.gpu = gpu;
        this.fills = Map.of(
                Distribution.BITS, gpu.kernel(source, "fillBits"),
                Distribution.UNIFORM, gpu.kernel(source, "fillUniform"),
                Distribution.NORMAL, gpu.kernel(source, "fillNormal"));
        this.toDoubles = gpu.kernel(source, "wordsToDoubles");
        this.state = gpu.allocate(MAX_STATE_BYTES);
        try {
            this.stream = gpu.newStream();
        } catch (RuntimeException e) {
            state.close();
            throw e;
        }
    }

    public static GpuFill of(Device.Gpu device, String generator, String file, Supplier<String> header) {
        return LOADED.computeIfAbsent(
                new Key(device, generator), _ -> new GpuFill(Gpu.get(device.index()), source(file, header.get())));
    }

    static KernelSource source(String file, String header) {
        return KernelSource.of(file, CudaHeader.resource(file))
                .withHeader(HEADER, header)
                .withHeader("fill.cuh", CudaHeader.resource("fill.cuh"))
                .with("THREADS", THREADS);
    }

    /** Writes the next rows of a warp generator's stream. While the GPU works, the CPU's state is skipped past them. */
    public synchronized void warpRows(
            WarpParameters set, WarpState warp, Distribution distribution, long address, long rows) {
        long share = Math.max(MIN_SHARE, Long.highestOneBit(2 * Math.ceilDiv(rows, MAX_WARPS) - 1));
        DeviceBuffer jumps = jumpsByShare.computeIfAbsent(share, _ -> jumps(set, share));
        int blocks = (int) Math.ceilDiv(rows, share * THREADS / WarpParameters.LANES);
        try (var arena = Arena.ofConfined()) {
            stream.upload(arena.allocateFrom(JAVA_INT, warp.state()), state, 0);
            kernel(distribution)
                    .launch(stream, blocks, THREADS, address, rows, share, state.address(), jumps.address());
            warp.skip(BigInteger.valueOf(rows));
            stream.synchronize();
        }
    }

    /** Writes blocks of four words of a Philox stream, starting at block {@code first}. */
    public synchronized void philoxBlocks(
            long seed, long number, long first, Distribution distribution, long address, long count) {
        kernel(distribution).launch(stream, blocksFor(count), THREADS, address, count, seed, number, first);
        stream.synchronize();
    }

    /** Converts pairs of words to uniform doubles in place. */
    public synchronized void wordsToDoubles(long address, long count) {
        toDoubles.launch(stream, blocksFor(count), THREADS, address, count);
        stream.synchronize();
    }

    private Kernel kernel(Distribution distribution) {
        Kernel kernel = fills.get(distribution);
        if (kernel == null) {
            throw new IllegalArgumentException(distribution + " is not made of single words");
        }
        return kernel;
    }

    private static int blocksFor(long threads) {
        return Math.clamp(Math.ceilDiv(threads, THREADS), 1, MAX_BLOCKS);
    }

    /** Uploads, for each warp, the polynomial that jumps to the start of its share. These do not depend on the seed. */
    private DeviceBuffer jumps(WarpParameters set, long share) {
        long[] one = set.modulus().powerOfX(BigInteger.valueOf(share));
        var all = new ArrayList<long[]>();
        all.add(set.modulus().powerOfX(BigInteger.ZERO));
        while (all.size() < MAX_WARPS) {
            int warp = all.size();
            all.add(
                    warp % 2 == 0
                            ? set.modulus().square(all.get(warp / 2))
                            : set.modulus().multiply(one, all.getLast()));
        }
        try (var arena = Arena.ofConfined()) {
            MemorySegment table = arena.allocateFrom(JAVA_INT, CudaHeader.flatten(all));
            DeviceBuffer buffer = gpu.allocate(table.byteSize());
            stream.upload(table, buffer, 0);
            stream.synchronize();
            return buffer;
        }
    }
}
