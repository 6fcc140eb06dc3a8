package dev.lockstep.random.cuda;

import static dev.lockstep.random.cuda.FillLauncher.THREADS;

import dev.lockstep.random.mwc.MwcState;
import dev.lockstep.random.sobol.DirectionNumbers;
import dev.lockstep.random.sobol.OwenScramble;
import dev.lockstep.random.sobol.SobolPoints;
import dev.lockstep.random.warp.WarpParameters;
import dev.lockstep.random.warp.WarpState;
import dev.lockstep.runtime.cuda.KernelSource;
import java.util.Arrays;

/**
 * Fills GPU memory from each kind of generator, and returns when that is done. No fill moves the generator that it starts
 * from.
 */
public final class GpuFill {
    /** The name under which the kernels include a generator's header. */
    public static final String HEADER = "lockstep_random.cuh";

    private static final int MAX_BLOCKS = 4096;
    private static final int SOBOL_THREADS = 1 << 18;

    /** The bytes that a thread of the Philox and mwc160 kernels writes at a time. */
    private static final int GROUP_BYTES = 16;

    /** The size of the header's ThreadGenerator: the state's digits, and then a word that starts as zero. */
    private static final int THREAD_GENERATOR_WORDS = 6;

    private GpuFill() {}

    static KernelSource source(String file, String header) {
        return KernelSource.of(file, CudaHeader.resource(file))
                .withHeader(HEADER, header)
                .withHeader("fill.cuh", CudaHeader.resource("fill.cuh"))
                .with("THREADS", THREADS);
    }

    public static void warp(FillRequest request, String name, WarpParameters set, WarpState warp) {
        var launcher =
                FillLauncher.of(request.device(), name, () -> source("fill-warp.cu", CudaHeader.warp(name, set)));
        long rows = Math.ceilDiv(request.values() * request.transform().kind().words(), WarpParameters.LANES);
        WarpShares shares = WarpShares.of(rows, request.transform().kind(), launcher.multiprocessors());
        int blocks = (int) Math.ceilDiv(rows, shares.rows() * THREADS / WarpParameters.LANES);
        synchronized (launcher) {
            long jumps = launcher.table(shares, () -> shares.jumps(set));
            launcher.launch(request, blocks, shares.rows(), launcher.upload(warp.state()), jumps);
        }
    }

    public static void philox(FillRequest request, long seed, long stream, long block) {
        var launcher = FillLauncher.of(request.device(), "philox", () -> source("fill-philox.cu", CudaHeader.philox()));
        synchronized (launcher) {
            launcher.launch(request, blocksForGroups(request), seed, stream, block);
        }
    }

    public static void mwc(FillRequest request, MwcState state) {
        var launcher = FillLauncher.of(request.device(), "mwc160", () -> source("fill-mwc.cu", CudaHeader.mwc()));
        synchronized (launcher) {
            launcher.launch(
                    request,
                    blocksForGroups(request),
                    launcher.upload(Arrays.copyOf(state.digits(), THREAD_GENERATOR_WORDS)));
        }
    }

    /** Writes a value for each coordinate, point after point, from coordinate number {@code first}. */
    public static void sobol(FillRequest request, SobolPoints points, long first) {
        // The direction numbers are an argument, so that one kernel serves any number of dimensions.
        var launcher = FillLauncher.of(request.device(), "sobol", () -> source("fill-sobol.cu", CudaHeader.philox()));
        int dimensions = points.dimensions();
        long stride = powerOfTwoFrom(Math.min(request.values(), SOBOL_THREADS) / dimensions);
        OwenScramble scramble = points.scramble();
        // A table is kept for each doubling of the dimensions.
        int kept = (int) Math.min(powerOfTwoFrom(dimensions), DirectionNumbers.MAX_DIMENSIONS);
        synchronized (launcher) {
            launcher.launch(
                    request,
                    (int) Math.ceilDiv(dimensions * stride, THREADS),
                    launcher.table(kept, () -> DirectionNumbers.reversed(kept)),
                    dimensions,
                    stride,
                    first,
                    scramble == null ? 0 : 1,
                    scramble == null ? 0 : scramble.seed(),
                    scramble == null ? 0 : scramble.stream());
        }
    }

    /** Returns a power of two. */
    private static int blocksForGroups(FillRequest request) {
        long bytes = request.values() * request.transform().kind().bytes();
        return (int) Math.min(powerOfTwoFrom(Math.ceilDiv(bytes, GROUP_BYTES * THREADS)), MAX_BLOCKS);
    }

    /** The smallest power of two that is at least a number. */
    private static long powerOfTwoFrom(long number) {
        return Long.highestOneBit(2 * Math.max(1, number) - 1);
    }
}
