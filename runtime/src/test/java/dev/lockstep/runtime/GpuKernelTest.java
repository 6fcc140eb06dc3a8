package dev.lockstep.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class GpuKernelTest {
    private static final String SOURCE = """
            #include "ten.cuh"
            extern "C" __global__ void echo(double* out, int a, long long b, float c, double d) {
                const double values[] = {double(a), double(b), c, d};
                out[blockIdx.x * blockDim.x + threadIdx.x] = values[threadIdx.x] + TEN * blockIdx.x;
            }
            """;
    private static final Map<String, String> HEADERS = Map.of("ten.cuh", "constexpr int TEN = 10;");

    @Test
    void refusesTheCpuAnAbsentGpuAndAnEmptyBuffer() {
        assertThatIllegalArgumentException().isThrownBy(() -> GpuBuffer.allocate(Device.CPU, 4));
        assertThatIllegalArgumentException().isThrownBy(() -> GpuBuffer.allocate(Device.GPU, 0));
        assertThatExceptionOfType(UnavailableException.class)
                .isThrownBy(() -> GpuKernel.compile(new Device.Gpu(999), "echo", SOURCE, HEADERS));
    }

    @Tag("gpu")
    @Tag("sanitizer")
    @Test
    void passesEveryKindOfArgument() {
        Needs.gpu();
        double[] values = new double[8];
        try (var out = GpuBuffer.allocate(Device.AUTO, 64)) {
            GpuKernel.compile(Device.AUTO, "echo", SOURCE, HEADERS).launch(2, 4, out, -1, 1L << 40, 0.5f, 0.25);
            out.read(0, MemorySegment.ofArray(values));
        }
        assertThat(values).containsExactly(-1, 0x1p40, 0.5, 0.25, 9, 0x1p40 + 10, 10.5, 10.25);
    }

    @Tag("gpu")
    @Test
    void copiesLongRangesAtAnOffset() {
        Needs.gpu();
        int[] sent = new SplittableRandom(1).ints(2_500_001).toArray();
        int[] back = new int[sent.length];
        try (var buffer = GpuBuffer.allocate(Device.GPU, 4L * sent.length + 3)) {
            buffer.write(3, MemorySegment.ofArray(sent));
            buffer.read(3, MemorySegment.ofArray(back));
            assertThatExceptionOfType(IndexOutOfBoundsException.class)
                    .isThrownBy(() -> buffer.read(4, MemorySegment.ofArray(back)));
        }
        assertThat(back).isEqualTo(sent);
    }

    @Tag("gpu")
    @Test
    void namesTheCauseOfEachMistake() {
        Needs.gpu();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> GpuKernel.compile(Device.GPU, "echo", SOURCE, Map.of()))
                .withMessageContaining("ten.cuh");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> GpuKernel.compile(Device.GPU, "absent", SOURCE, HEADERS))
                .withMessageContaining("absent");
        assertThatExceptionOfType(UnavailableException.class)
                .isThrownBy(() -> GpuBuffer.allocate(Device.GPU, 1L << 50))
                .withMessageContaining("free");
        GpuKernel echo = GpuKernel.compile(Device.GPU, "echo", SOURCE, HEADERS);
        GpuBuffer closed = GpuBuffer.allocate(Device.GPU, 64);
        closed.close();
        assertThatIllegalStateException().isThrownBy(() -> echo.launch(1, 4, closed, 0, 0L, 0f, 0d));
        assertThatIllegalArgumentException().isThrownBy(() -> echo.launch(1, 2000));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> echo.launch(1, 4, "text"))
                .withMessageContaining("String");
    }
}
