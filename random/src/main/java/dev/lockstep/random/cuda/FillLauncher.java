package dev.lockstep.random.cuda;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.util.Objects.requireNonNull;

import dev.lockstep.random.distribution.Transform;
import dev.lockstep.random.distribution.ValueKind;
import dev.lockstep.random.distribution.WeightedChoice;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.GpuBuffer;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * Compiles and launches one generator's fill kernel on one GPU. The kernel is compiled for each kind of value and offset on
 * its first use. A launcher lasts as long as the process, and its user must hold its lock.
 */
final class FillLauncher {
    static final int THREADS = 256;

    private static final int MAX_STATE_BYTES = 1024;
    private static final int MAX_TABLES = 32;

    private record Key(Device.Gpu device, String generator) {}

    private record Variant(ValueKind kind, int offset) {}

    private static final Map<Key, FillLauncher> LOADED = new ConcurrentHashMap<>();

    private final Gpu gpu;
    private final KernelSource source;
    private final Stream stream;
    private final DeviceBuffer state;
    private final MemorySegment stateOnHost = Arena.ofAuto().allocate(MAX_STATE_BYTES, Integer.BYTES);
    private final Map<Variant, Kernel> kernels = new HashMap<>();
    private final SequencedMap<Object, DeviceBuffer> tables = new LinkedHashMap<>();

    private FillLauncher(Gpu gpu, KernelSource source) {
        this.gpu = gpu;
        this.source = source;
        this.state = gpu.allocate(MAX_STATE_BYTES);
        try {
            this.stream = gpu.newStream();
        } catch (RuntimeException e) {
            state.close();
            throw e;
        }
    }

    static FillLauncher of(Device.Gpu device, String generator, Supplier<KernelSource> source) {
        return LOADED.computeIfAbsent(
                new Key(device, generator), _ -> new FillLauncher(Gpu.get(device.index()), source.get()));
    }

    /** Completes a generator's source for one kind of value. */
    static KernelSource variant(KernelSource source, ValueKind kind, int offset) {
        return source.withHeader(
                "variant.cuh",
                "constexpr Kind KIND = Kind::" + kind + ";\nusing Stored = "
                        + (kind.bytes() == Integer.BYTES ? "unsigned" : "Count") + ";\nconstexpr int WORDS = "
                        + kind.words()
                        + ", OFFSET = " + offset + ";\n");
    }

    /** Uploads a generator's state in the place of the last one, and returns its address. */
    long upload(int[] words) {
        MemorySegment.copy(words, 0, stateOnHost, JAVA_INT, 0, words.length);
        stream.upload(stateOnHost, state, 0);
        return state.address();
    }

    int multiprocessors() {
        return gpu.multiprocessors();
    }

    /** Returns the address of the table with a given key. The most recently used tables stay on the GPU. */
    long table(Object key, Supplier<int[]> words) {
        DeviceBuffer table = tables.remove(key);
        if (table == null) {
            if (tables.size() == MAX_TABLES) {
                requireNonNull(tables.pollFirstEntry()).getValue().close();
            }
            table = uploadTable(words.get());
        }
        tables.put(key, table);
        return table.address();
    }

    /** Runs the kernel with the generator's own arguments, and waits for it. */
    void launch(FillRequest request, int blocks, long... own) {
        if (request.transform() instanceof WeightedChoice choice) {
            MemorySegment sums = MemorySegment.ofArray(choice.sums());
            try (var table = GpuBuffer.allocate(request.device(), sums.byteSize())) {
                table.write(0, sums);
                run(request, blocks, new long[] {table.address(), choice.sums().length}, own);
            }
        } else {
            run(request, blocks, parameterBits(request.transform()), own);
        }
    }

    /** The two arguments in which a kernel takes a distribution's parameters. */
    static long[] parameterBits(Transform transform) {
        return Arrays.copyOf(
                transform.parameters().stream()
                        .mapToLong(number ->
                                number instanceof Double real ? Double.doubleToRawLongBits(real) : number.longValue())
                        .toArray(),
                2);
    }

    private void run(FillRequest request, int blocks, long[] parameters, long[] own) {
        Kernel kernel = kernels.computeIfAbsent(
                new Variant(request.transform().kind(), request.offset()),
                wanted -> gpu.kernel(variant(source, wanted.kind, wanted.offset), "fill"));
        LongStream first = LongStream.of(request.address(), request.values(), parameters[0], parameters[1]);
        kernel.launch(
                stream,
                Math.max(1, blocks),
                THREADS,
                LongStream.concat(first, LongStream.of(own)).toArray());
        request.meanwhile().run();
        stream.synchronize();
    }

    private DeviceBuffer uploadTable(int[] words) {
        try (var arena = Arena.ofConfined()) {
            MemorySegment table = arena.allocateFrom(JAVA_INT, words);
            DeviceBuffer buffer = gpu.allocate(table.byteSize());
            stream.upload(table, buffer, 0);
            stream.synchronize();
            return buffer;
        }
    }
}
