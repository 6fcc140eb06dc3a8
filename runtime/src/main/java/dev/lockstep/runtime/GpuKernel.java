package dev.lockstep.runtime;

import dev.lockstep.runtime.cuda.CudaException;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import java.util.Arrays;
import java.util.Map;

/** A CUDA kernel of your own, compiled for a GPU. It lasts as long as the process, and any thread may launch it. */
public final class GpuKernel {
    private static final int MAX_THREADS = 1024;

    /**
     * The driver reads a value for each of the kernel's parameters, however many arguments it was given. Every launch
     * is therefore padded with zeros to this length, so that too few arguments cannot crash the JVM.
     */
    private static final int MAX_ARGUMENTS = 256;

    private final Gpu gpu;
    private final Kernel kernel;
    private final String name;

    private GpuKernel(Gpu gpu, Kernel kernel, String name) {
        this.gpu = gpu;
        this.kernel = kernel;
        this.name = name;
    }

    /**
     * Compiles CUDA C++17, or takes the result from the cache on disk. Multiplications and additions are fused only
     * where the source says {@code fma}, so that Java can get the same bits. {@link Device#AUTO} means the first GPU.
     *
     * @param name an {@code extern "C" __global__} function of the source
     * @param headers the text of each header, by the name that {@code #include} gives. There are no standard headers.
     * @throws IllegalArgumentException with the compiler's log if the source is wrong, or if it lacks the function
     * @throws UnavailableException if there is no such GPU, or no compiler
     */
    public static GpuKernel compile(Device device, String name, String source, Map<String, String> headers) {
        Gpu gpu = GpuBuffer.open(device);
        KernelSource whole = KernelSource.of(name + ".cu", source);
        for (var header : headers.entrySet()) {
            whole = whole.withHeader(header.getKey(), header.getValue());
        }
        try {
            return new GpuKernel(gpu, gpu.kernel(whole, name), name);
        } catch (CudaException e) {
            throw new IllegalArgumentException(
                    "cannot build the extern \"C\" kernel " + name + ": " + e.getMessage(), e);
        }
    }

    /**
     * Runs the kernel on a one-dimensional grid, and waits for it.
     *
     * @param arguments a {@link GpuBuffer} for each pointer, and otherwise an {@code Integer}, {@code Long},
     *     {@code Float} or {@code Double}. Nothing checks them against the parameters.
     * @throws IllegalStateException if the kernel traps or faults. CUDA then refuses all work until the process ends.
     * @throws UnavailableException if the GPU has no room for the kernel's stacks, or a display's watchdog stops it
     */
    public void launch(int blocks, int threads, Object... arguments) {
        if (blocks < 1 || threads < 1 || threads > MAX_THREADS || arguments.length > MAX_ARGUMENTS) {
            throw new IllegalArgumentException("a launch takes 1 block or more, 1 to " + MAX_THREADS
                    + " threads and at most " + MAX_ARGUMENTS + " arguments, not " + blocks + ", " + threads + " and "
                    + arguments.length);
        }
        long[] values = Arrays.stream(arguments).mapToLong(this::bits).toArray();
        try (var stream = gpu.newStream()) {
            kernel.launch(stream, blocks, threads, Arrays.copyOf(values, MAX_ARGUMENTS));
            stream.synchronize();
        } catch (CudaException e) {
            throw new IllegalStateException("the kernel " + name + " failed: " + e.getMessage(), e);
        }
    }

    private long bits(Object argument) {
        return switch (argument) {
            case Integer value -> value;
            case Long value -> value;
            case Float value -> Float.floatToRawIntBits(value);
            case Double value -> Double.doubleToRawLongBits(value);
            case GpuBuffer buffer when buffer.device().index() == gpu.index() -> buffer.address();
            case GpuBuffer buffer ->
                throw new IllegalArgumentException("a buffer on " + buffer.device() + " is not on the kernel's GPU");
            default ->
                throw new IllegalArgumentException(
                        "a kernel cannot take a " + argument.getClass().getSimpleName());
        };
    }
}
