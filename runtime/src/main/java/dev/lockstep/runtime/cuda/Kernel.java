package dev.lockstep.runtime.cuda;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A loaded {@code __global__} function. */
public final class Kernel {
    /**
     * The dimensions of a launch: its grid in blocks, and each block in threads. {@code blocksDown} is at most 65,535.
     */
    public record LaunchShape(int blocksAcross, int blocksDown, int threadsAcross, int threadsDown) {}

    private static final int LOCAL_BYTES = 3;
    private static final int REGISTERS = 4;
    private static final int PTX_VERSION = 5;

    private final Gpu gpu;
    private final long function;
    private final @Nullable LaunchLog log;

    Kernel(Gpu gpu, long function, @Nullable LaunchLog log) {
        this.gpu = gpu;
        this.function = function;
        this.log = log;
    }

    /**
     * Queues a one-dimensional launch.
     *
     * @param arguments one for each parameter: a pointer, an integer of up to 64 bits, or a float's raw bits. The
     *     driver reads as many low bytes as the parameter has.
     */
    public void launch(Stream stream, int blocks, int threads, long... arguments) {
        launch(stream, new LaunchShape(blocks, 1, threads, 1), arguments);
    }

    /** Queues a two-dimensional launch, with arguments as for one dimension. */
    public void launch(Stream stream, LaunchShape shape, long... arguments) {
        launch(stream, shape, false, arguments);
    }

    /**
     * Queues a launch whose blocks all run at the same time, so that they may wait for each other. It needs a GPU that
     * {@link Gpu#launchesCooperatively}, and no more blocks than are {@linkplain #residentBlocks resident} at once.
     */
    public void launchCooperatively(Stream stream, int blocks, int threads, long... arguments) {
        launch(stream, new LaunchShape(blocks, 1, threads, 1), true, arguments);
    }

    private void launch(Stream stream, LaunchShape shape, boolean cooperative, long[] arguments) {
        if (log == null || stream.isCapturing()) {
            queue(stream, shape, cooperative, arguments);
        } else {
            log.time(gpu, stream, () -> queue(stream, shape, cooperative, arguments));
        }
    }

    private void queue(Stream stream, LaunchShape shape, boolean cooperative, long[] arguments) {
        int count = arguments.length;
        try (var arena = Arena.ofConfined()) {
            MemorySegment table = arena.allocate(JAVA_LONG, 2L * count);
            for (int i = 0; i < count; i++) {
                table.setAtIndex(JAVA_LONG, i, table.address() + (long) Long.BYTES * (count + i));
                table.setAtIndex(JAVA_LONG, (long) count + i, arguments[i]);
            }
            long[] call = {
                function,
                shape.blocksAcross(),
                shape.blocksDown(),
                1,
                shape.threadsAcross(),
                shape.threadsDown(),
                1,
                0,
                stream.handle(),
                table.address(),
                0
            };
            if (cooperative) {
                // This function lacks the last parameter, which is another way to pass the arguments.
                gpu.call("cuLaunchCooperativeKernel", Arrays.copyOf(call, call.length - 1));
            } else {
                gpu.call("cuLaunchKernel", call);
            }
        }
    }

    /** How many blocks of this size fit on one multiprocessor at once. */
    public int residentBlocks(int threads) {
        return (int) CudaDriver.result(
                slot -> gpu.call("cuOccupancyMaxActiveBlocksPerMultiprocessor", slot, function, threads, 0));
    }

    /** The number of registers that each thread uses. */
    public int registers() {
        return attribute(REGISTERS);
    }

    /** The bytes of local memory that each thread uses. More than zero means that registers spilled. */
    public int localBytes() {
        return attribute(LOCAL_BYTES);
    }

    /** The architecture for which the kernel was compiled, as the driver reports it. */
    int architecture() {
        return attribute(PTX_VERSION);
    }

    private int attribute(int attribute) {
        return (int) CudaDriver.result(slot -> gpu.call("cuFuncGetAttribute", slot, attribute, function));
    }
}
