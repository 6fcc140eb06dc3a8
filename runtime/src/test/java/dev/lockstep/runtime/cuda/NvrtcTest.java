package dev.lockstep.runtime.cuda;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.UnavailableException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NvrtcTest {
    static final KernelSource PROBES =
            KernelSource.of("probes.cu", KernelSource.read(NvrtcTest.class.getResourceAsStream("probes.cu")));

    private static String compile(KernelSource source, int architecture) {
        return new String(Needs.nvrtc().compile(source, architecture), ISO_8859_1);
    }

    @ParameterizedTest
    @ValueSource(ints = {32, 256})
    void theAssemblerAcceptsTheResidentBlocksOfEachGpuAndNoMore(int threads) {
        Nvrtc nvrtc = Needs.nvrtc();
        KernelSource source = Needs.strictly(KernelSource.of("bounds.cu", """
                        #include "occupancy.cuh"
                        extern "C" __global__ void __launch_bounds__(THREADS, residentBlocks(THREADS, 99) + MORE) k() {}
                        """))
                .withOccupancyHeader()
                .with("THREADS", threads);
        assertThat(nvrtc.architectures()).allSatisfy(architecture -> {
            assertThat(nvrtc.compile(source.with("MORE", 0), architecture)).isNotEmpty();
            assertThatThrownBy(() -> nvrtc.compile(source.with("MORE", 1), architecture))
                    .hasMessageContaining("out of range");
        });
    }

    @Test
    void compilesToMachineCodeForAGpuThatItKnows() {
        assertThat(compile(PROBES, 80)).startsWith("\177ELF").contains("echo");
    }

    @Test
    void compilesToTerminatedPtxForANewerGpu() {
        assertThat(compile(PROBES, 990)).contains(".entry echo").endsWith("\0");
    }

    @Test
    void refusesAGpuThatIsTooOld() {
        Nvrtc nvrtc = Needs.nvrtc();
        assertThatThrownBy(() -> nvrtc.compile(PROBES, 20))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("sm_20");
    }

    @Test
    void passesHeadersAndMacros() {
        KernelSource source = KernelSource.of(
                        "a.cu",
                        "#include \"b.cuh\"\n#include \"c.cuh\"\nstatic_assert(B - C == N, \"\");\n"
                                + "extern \"C\" __global__ void present() {}")
                .withHeader("b.cuh", "#define B 10")
                .withHeader("c.cuh", "#define C 3");
        assertThat(compile(source.with("N", 7), 80)).contains("present");
    }

    @Test
    void aWrongSourceFailsWithTheCompilersLog() {
        Nvrtc nvrtc = Needs.nvrtc();
        KernelSource wrong = KernelSource.of("wrong.cu", "\n__global__ void f() { misspelt(); }");
        assertThatThrownBy(() -> nvrtc.compile(wrong, 80))
                .isInstanceOf(CudaException.class)
                .hasMessageContainingAll("nvrtcCompileProgram", "wrong.cu(2)", "misspelt");
    }

    /** If NVRTC ran on a Java thread's default stack, this would crash the process. */
    @Test
    void compilesAnExpressionThatNestsDeeply() {
        String text = "extern \"C\" __global__ void deep(int* x) { *x = " + "*x + ".repeat(8000) + "1; }";
        assertThat(compile(KernelSource.of("deep.cu", text), 80)).contains("deep");
    }

    @Test
    void theCacheKeyCoversAllThatChangesTheCode() {
        KernelSource source = KernelSource.of("a.cu", "text").withHeader("h", "one");
        assertThat(List.of(
                        Nvrtc.cacheKey(source, "sm_90", 13000),
                        Nvrtc.cacheKey(source, "sm_80", 13000),
                        Nvrtc.cacheKey(source, "compute_90", 13000),
                        Nvrtc.cacheKey(source, "sm_90", 12090),
                        Nvrtc.cacheKey(source.with("N", 1), "sm_90", 13000),
                        Nvrtc.cacheKey(source.with("N", 2), "sm_90", 13000),
                        Nvrtc.cacheKey(source.withHeader("h", "two"), "sm_90", 13000),
                        Nvrtc.cacheKey(KernelSource.of("a.cu", "other").withHeader("h", "one"), "sm_90", 13000)))
                .doesNotHaveDuplicates();
    }

    @Test
    void passesOverAFileThatIsNoCompiler(@TempDir Path folder) {
        Path other = Path.of(System.getProperty("java.home"), "lib", System.mapLibraryName("java"));
        assertThat(NvrtcLocator.open(other)).isEmpty();
        assertThat(NvrtcLocator.open(folder.resolve("libnvrtc.so.12"))).isEmpty();
    }
}
