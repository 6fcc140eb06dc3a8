package dev.lockstep.runtime.cuda;

import static dev.lockstep.runtime.cuda.NvrtcTest.PROBES;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that make the driver return an error lack the tag "sanitizer", because memcheck reports every such error. */
@Tag("gpu")
class GpuTest {
    private static final int COUNT = 1000;
    private static final long BYTES = (long) COUNT * Integer.BYTES;

    private Gpu gpu;

    @BeforeEach
    void openGpu() {
        gpu = Needs.gpu();
    }

    private void add(Stream stream, long address, int amount) {
        gpu.kernel(PROBES, "add").launch(stream, Math.ceilDiv(COUNT, 128), 128, address, COUNT, amount);
    }

    private static int[] read(Stream stream, DeviceBuffer buffer) {
        try (var arena = Arena.ofConfined()) {
            MemorySegment host = arena.allocate(buffer.bytes(), Long.BYTES);
            stream.download(buffer, 0, host);
            stream.synchronize();
            return host.toArray(JAVA_INT);
        }
    }

    @Test
    void describesTheGpuAndItsKernels() {
        assertThat(gpu.name()).isNotBlank();
        assertThat(gpu.architecture()).isGreaterThanOrEqualTo(35);
        int asked = Integer.getInteger("lockstep.gpu.desktop", Integer.MAX_VALUE);
        assertThat(gpu.architecture())
                .isEqualTo(Math.min(asked, Gpu.architectures().getFirst()));
        assertThat(gpu.multiprocessors()).isPositive();
        assertThat(gpu.freeMemory()).isBetween(1L, gpu.totalMemory());
        Kernel kernel = gpu.kernel(PROBES, "add");
        List<Integer> known = Needs.nvrtc().architectures();
        assertThat(kernel.architecture())
                .isEqualTo(known.stream()
                        .filter(each -> each <= gpu.architecture())
                        .toList()
                        .getLast());
        assertThat(kernel.registers()).isBetween(1, 255);
        assertThat(kernel.localBytes()).isZero();
        assertThat(kernel.residentBlocks(128)).isGreaterThan(kernel.residentBlocks(1024));
    }

    @Test
    @Tag("sanitizer")
    void copiesAtAnOffsetAndBetweenBuffers() {
        try (var stream = gpu.newStream();
                var first = gpu.allocate(16);
                var second = gpu.allocate(16);
                var pinned = gpu.allocatePinned(8)) {
            pinned.segment().copyFrom(MemorySegment.ofArray(new int[] {7, 8}));
            stream.clear(first);
            stream.upload(pinned.segment(), first, 4);
            stream.copy(first, second);
            assertThat(read(stream, second)).containsExactly(0, 7, 8, 0);
            stream.download(second, 8, pinned.segment());
            stream.synchronize();
            assertThat(pinned.segment().toArray(JAVA_INT)).containsExactly(8, 0);
        }
    }

    @Test
    @Tag("sanitizer")
    void aKernelWritesToTheEndOfALargePinnedBuffer() {
        long bytes = 2 * HostPages.PIECE_BYTES + 40;
        var pinned = gpu.allocatePinned(bytes, new Workers(3));
        try (var stream = gpu.newStream();
                pinned) {
            MemorySegment end = pinned.segment().asSlice(bytes - 32);
            gpu.kernel(PROBES, "echo").launch(stream, 1, 1, end.address(), -5, 1L << 40, 0);
            stream.synchronize();
            assertThat(end.toArray(JAVA_LONG)).startsWith(-5, 1L << 40);
        }
        // A second close must not free the pages again.
        pinned.close();
    }

    @Test
    @Tag("sanitizer")
    void passesArgumentsOfEachWidthAndConstants() {
        try (var arena = Arena.ofConfined();
                var stream = gpu.newStream();
                var out = gpu.allocate(32)) {
            stream.setConstant(PROBES, "offset", arena.allocateFrom(JAVA_INT, 42));
            gpu.kernel(PROBES, "echo").launch(stream, 1, 1, out.address(), -5, 1L << 40, Float.floatToRawIntBits(2.5f));
            MemorySegment host = arena.allocate(JAVA_LONG, 4);
            stream.download(out, 0, host);
            stream.synchronize();
            assertThat(host.toArray(JAVA_LONG)).containsExactly(-5, 1L << 40, 10, 42);
            assertThatIllegalArgumentException().isThrownBy(() -> stream.setConstant(PROBES, "offset", host));
        }
    }

    @Test
    @Tag("sanitizer")
    void anEventOrdersTwoStreams() {
        try (var producer = gpu.newStream();
                var consumer = gpu.newStream();
                var start = gpu.newEvent();
                var done = gpu.newEvent();
                var buffer = gpu.allocate(BYTES)) {
            producer.record(start);
            producer.clear(buffer);
            for (int i = 0; i < 200; i++) {
                add(producer, buffer.address(), 1);
            }
            producer.record(done);
            consumer.await(done);
            assertThat(read(consumer, buffer)).containsOnly(200);
            assertThat(done.secondsSince(start)).isPositive();
        }
    }

    @Test
    @Tag("sanitizer")
    void aGraphRunsOnlyWhenLaunchedAndEachTime() {
        gpu.kernel(PROBES, "add");
        try (var stream = gpu.newStream();
                var buffer = gpu.allocate(BYTES)) {
            stream.clear(buffer);
            try (Graph graph = stream.capture(() -> {
                add(stream, buffer.address(), 1);
                add(stream, buffer.address(), 10);
            })) {
                assertThat(read(stream, buffer)).containsOnly(0);
                graph.launch(stream);
                graph.launch(stream);
                assertThat(read(stream, buffer)).containsOnly(22);
            }
        }
    }

    @Test
    @Tag("sanitizer")
    void aTextureWrapsAroundBothEdges() {
        int width = 96;
        int height = 6;
        var texels = new byte[width * height];
        new Random(1).nextBytes(texels);
        var expected = new byte[texels.length];
        for (int i = 0; i < texels.length; i++) {
            expected[i] = texels[Math.floorMod((i / width) - 1, height) * width + Math.floorMod(i - 1, width)];
        }
        try (var arena = Arena.ofConfined();
                var stream = gpu.newStream();
                var in = gpu.allocate(texels.length);
                var out = gpu.allocate(texels.length);
                var texture = gpu.newTexture(in, width, height)) {
            stream.upload(arena.allocateFrom(JAVA_BYTE, texels), in, 0);
            gpu.kernel(PROBES, "shift")
                    .launch(
                            stream,
                            new Kernel.LaunchShape(3, 3, 32, 2),
                            out.address(),
                            texture.object(),
                            width,
                            height);
            assertThat(MemorySegment.ofArray(read(stream, out)).toArray(JAVA_BYTE))
                    .isEqualTo(expected);
        }
    }

    @Test
    void managedMemoryIsSharedWithTheHost() {
        try (var stream = gpu.newStream();
                var managed = gpu.allocateManaged(BYTES)) {
            managed.segment()
                    .copyFrom(MemorySegment.ofArray(IntStream.range(0, COUNT).toArray()));
            add(stream, managed.address(), 2);
            if (gpu.pagesOnDemand()) {
                managed.prefetchToHost(stream);
                managed.prefetchToGpu(stream);
            }
            add(stream, managed.address(), 3);
            stream.synchronize();
            assertThat(managed.segment().toArray(JAVA_INT))
                    .isEqualTo(IntStream.range(5, COUNT + 5).toArray());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anyThreadMayUseTheGpu(boolean virtual) throws Exception {
        try (ExecutorService threads =
                virtual ? Executors.newVirtualThreadPerTaskExecutor() : Executors.newCachedThreadPool()) {
            var results = new ArrayList<Future<int[]>>();
            for (int i = 0; i < 16; i++) {
                int amount = i;
                results.add(threads.submit(() -> addFiftyTimes(amount)));
            }
            for (int i = 0; i < results.size(); i++) {
                assertThat(results.get(i).get()).containsOnly(50 * i);
            }
        }
    }

    private int[] addFiftyTimes(int amount) throws InterruptedException {
        try (var stream = gpu.newStream();
                var buffer = gpu.allocate(BYTES)) {
            stream.clear(buffer);
            for (int i = 0; i < 50; i++) {
                add(stream, buffer.address(), amount);
                // A virtual thread may wake on another carrier, where the context is not yet current.
                Thread.sleep(1);
            }
            return read(stream, buffer);
        }
    }

    /** Another library in the process relies on the context that it has made current, or on there being none. */
    @Test
    void aCallLeavesTheThreadsContextAsItWas() throws Exception {
        LongSupplier current = () -> CudaDriver.result(slot -> CudaDriver.get().call("cuCtxGetCurrent", slot));
        try (ExecutorService fresh = Executors.newSingleThreadExecutor()) {
            Future<?> checked = fresh.submit(() -> {
                gpu.allocate(BYTES).close();
                assertThat(current.getAsLong()).isZero();
                long other = CudaDriver.result(slot -> CudaDriver.get().call("cuCtxCreate_v2", slot, 0, gpu.device()));
                try {
                    gpu.allocate(BYTES).close();
                    assertThat(current.getAsLong()).isEqualTo(other);
                } finally {
                    CudaDriver.get().call("cuCtxDestroy_v2", other);
                }
            });
            checked.get();
        }
    }

    @Test
    @Tag("sanitizer")
    void aStreamWorksAfterACaptureThatThrew() {
        gpu.kernel(PROBES, "add");
        try (var stream = gpu.newStream();
                var buffer = gpu.allocate(BYTES)) {
            stream.clear(buffer);
            assertThatIllegalStateException()
                    .isThrownBy(() -> stream.capture(() -> {
                        add(stream, buffer.address(), 1);
                        throw new IllegalStateException("midway");
                    }))
                    .withMessage("midway");
            add(stream, buffer.address(), 10);
            assertThat(read(stream, buffer)).containsOnly(10);
        }
    }

    @Test
    void anOwnerWaitsForItsStreamsBeforeItClosesAnything() {
        long before = Gpu.openObjects();
        var seen = new ArrayList<Integer>();
        try (var resources = new GpuResources()) {
            Stream stream = resources.own(gpu.newStream());
            DeviceBuffer buffer = resources.own(gpu.allocate(1 << 26));
            MemorySegment host =
                    resources.own(gpu.allocatePinned(buffer.bytes())).segment();
            assertThat(Gpu.openObjects()).isEqualTo(before + 3);
            resources.<AutoCloseable>own(() -> seen.add(host.get(JAVA_INT, 0)));
            stream.clear(buffer);
            for (int i = 0; i < 50; i++) {
                add(stream, buffer.address(), 1);
                stream.download(buffer, 0, host);
            }
        }
        assertThat(seen).containsExactly(50);
        assertThat(Gpu.openObjects()).isEqualTo(before);
    }

    @Test
    void refusesMisuseBeforeItReachesTheDriver() {
        try (var arena = Arena.ofConfined();
                var stream = gpu.newStream()) {
            DeviceBuffer buffer = gpu.allocate(8);
            assertThatThrownBy(() -> stream.upload(arena.allocate(8), buffer, 1))
                    .isInstanceOf(IndexOutOfBoundsException.class);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> stream.upload(MemorySegment.ofArray(new byte[8]), buffer, 0));
            buffer.close();
            buffer.close();
            assertThatIllegalStateException().isThrownBy(buffer::address);
        }
    }

    @Test
    void failuresNameTheirCause() {
        assertThatThrownBy(() -> gpu.allocate(1L << 44))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("out of memory");
        assertThatThrownBy(() -> gpu.kernel(PROBES, "absent"))
                .isInstanceOf(CudaException.class)
                .hasMessageContainingAll("cuModuleGetFunction", "CUDA_ERROR_NOT_FOUND");
        assertThatThrownBy(() -> Gpu.get(Gpu.count())).isInstanceOf(UnavailableException.class);
    }
}
