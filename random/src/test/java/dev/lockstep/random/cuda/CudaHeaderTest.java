package dev.lockstep.random.cuda;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.random.Generator;
import dev.lockstep.random.Sobol;
import dev.lockstep.random.distribution.ValueKind;
import dev.lockstep.random.source.Algorithm;
import dev.lockstep.random.source.Catalogue;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.cuda.KernelSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class CudaHeaderTest {
    private static KernelSource using(Generator generator, String text) {
        return KernelSource.of("user.cu", "#include \"lockstep_random.cuh\"\n" + text)
                .withHeader(GpuFill.HEADER, generator.cudaHeader());
    }

    @ParameterizedTest
    @MethodSource("dev.lockstep.random.Generator#all")
    void theHeadersOwnExampleCompiles(Generator generator) {
        compileExample(generator.cudaHeader());
    }

    @Test
    void soDoesThatOfTheSobolHeader() {
        compileExample(Sobol.plain(3).cudaHeader());
    }

    private static void compileExample(String header) {
        assertThat(header).doesNotContain("#include", "@");
        String example = header.substring(header.indexOf("//     __global__"), header.indexOf("//     }\n") + 9);
        assertThat(Needs.nvrtc().compile(KernelSource.of("user.cu", header + example.replaceAll("(?m)^//", "")), 90))
                .isNotEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void theFillOfEveryKindCompiles(ValueKind kind) {
        KernelSource source = GpuFill.source("fill-warp.cu", Generator.DEFAULT.cudaHeader());
        assertThat(Needs.nvrtc().compile(FillLauncher.variant(source, kind, kind.words() - 1), 90))
                .isNotEmpty();
    }

    @Test
    void theManualsKernelsCompile() throws IOException {
        String page = Files.readString(Needs.file(Path.of("../docs/random.md")));
        List<String> kernels = Pattern.compile("(?s)```cpp\n(.*?)```")
                .matcher(page)
                .results()
                .map(block -> block.group(1))
                .toList();
        assertThat(kernels).isNotEmpty().allSatisfy(kernel -> {
            KernelSource source = using(Generator.DEFAULT, kernel)
                    .withHeader("lockstep_sobol.cuh", Sobol.plain(2).cudaHeader());
            assertThat(Needs.nvrtc().compile(source, 90)).isNotEmpty();
        });
    }

    @Test
    void theHeadersLeaveCommonNamesToTheUser() {
        String macros = Stream.of(
                        "N", "COUNT", "SIZE", "LIMIT", "SEED", "THREADS", "BLOCKS", "STEPS", "LAG", "PI", "BITS", "T")
                .map(name -> "#define " + name + " 1000\n")
                .collect(joining());
        String user = """
                using namespace lockstep;
                struct Poisson {}; struct Gamma {}; struct Binomial {}; struct Draws {};
                __device__ int core, lanes, sobol;
                __global__ void use(Poisson, Gamma, Binomial, Draws) { core = lanes + sobol; }
                """;
        String text = macros + Generator.DEFAULT.cudaHeader() + Sobol.plain(2).cudaHeader() + user;
        assertThat(Needs.nvrtc().compile(KernelSource.of("user.cu", text), 90)).isNotEmpty();
    }

    @Test
    void twoSobolHeadersKeepTheirOwnTables() {
        String both = Sobol.plain(2).cudaHeader() + Sobol.plain(9).cudaHeader();
        String claim =
                "static_assert(lockstep::sobol2::SOBOL_DIMENSIONS == 2 && lockstep::sobol9::SOBOL_DIMENSIONS == 9);";
        assertThat(Needs.nvrtc().compile(KernelSource.of("user.cu", both + claim), 90))
                .isNotEmpty();
    }

    @Test
    void aGammaOfSobolPointsDoesNotCompile() {
        KernelSource source =
                using(Generator.DEFAULT, "__global__ void k(double* out) { *out = lockstep::Sobol().gamma(2); }");
        assertThatThrownBy(() -> Needs.nvrtc().compile(source, 90)).hasMessageContaining("deleted");
    }

    @Test
    void theExamplesKernelsCompileForDesktopGpus() throws IOException {
        List<Path> kernels;
        try (Stream<Path> files = Files.walk(Needs.file(Path.of("../examples")))) {
            kernels = files.filter(file -> file.toString().endsWith(".cu")).toList();
        }
        assertThat(kernels).isNotEmpty();
        for (Path file : kernels) {
            KernelSource source = using(Generator.DEFAULT, Files.readString(file));
            for (int architecture : Needs.DESKTOP_ARCHITECTURES) {
                assertThat(Needs.nvrtc()
                                .compile(
                                        source,
                                        Math.max(
                                                architecture,
                                                Needs.nvrtc().architectures().getFirst())))
                        .isNotEmpty();
            }
        }
    }

    @Test
    void everyCallCompilesCheckedForTheOldestGpu() {
        int oldest = Needs.nvrtc().architectures().getFirst();
        KernelSource source = KnownAnswersOnGpuTest.source(Generator.DEFAULT, "-DLOCKSTEP_CHECKED");
        assertThat(Needs.nvrtc().compile(source, oldest)).isNotEmpty();
        assertThat(Needs.nvrtc().compile(DrawsOnGpuTest.source("-DLOCKSTEP_CHECKED", "--std=c++11"), oldest))
                .isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource({"warp1024, Generator", "warp2048, Generator", "warp4096, Generator", "mwc160, ThreadGenerator"})
    void aGeneratorHoldsTheRegistersThatAreListed(String name, String type) {
        String claim = "static_assert(sizeof(lockstep::" + type + ") == 4 * LISTED);";
        KernelSource source = using(Generator.of(name), claim)
                .with("LISTED", Catalogue.find(name).registers());
        assertThat(Needs.nvrtc().compile(source, 90)).isNotEmpty();
    }

    @Test
    void headersOfSeveralGeneratorsShareAFile() {
        String typed = ((Algorithm.Warp) Catalogue.find("warp2048")).set().toString();
        KernelSource source = using(Generator.DEFAULT, """
                        #include "lockstep_random.cuh"
                        #include "philox.cuh"
                        #include "typed.cuh"
                        __global__ void both(unsigned* out) {
                            *out = lockstep::warp1024::Generator(1, 2).word() + lockstep::philoxWords(1, 2, 3).x
                                + lockstep::philox4x32::toNormal(4) + lockstep::warp1024::toUniform(5);
                        }
                        """)
                .withHeader("philox.cuh", Generator.of("philox").cudaHeader())
                .withHeader("typed.cuh", Generator.of(typed).cudaHeader());
        assertThat(Needs.nvrtc().compile(source, 90)).isNotEmpty();
    }

    @Tag("gpu")
    @Test
    void theDefaultAddsAtMostTwelveRegistersToAKernel() {
        KernelSource source = using(Generator.DEFAULT, """
                template <class Draw>
                __device__ void write(unsigned* out, int count, Draw draw) {
                #pragma unroll 1
                    for (int i = threadIdx.x; i < count; i += blockDim.x) out[i] = draw();
                }
                extern "C" __global__ void without(unsigned* out, int count, unsigned long long seed) {
                    write(out, count, [&] { return unsigned(seed); });
                }
                extern "C" __global__ void with(unsigned* out, int count, unsigned long long seed) {
                    lockstep::Generator random(seed, threadIdx.x / 32);
                    write(out, count, [&] { return random.word(); });
                }
                """);
        int with = Needs.gpu().kernel(source, "with").registers();
        int without = Needs.gpu().kernel(source, "without").registers();
        System.out.println("registers with the generator: " + with + ", without: " + without);
        assertThat(with - without).isLessThanOrEqualTo(12);
        assertThat(Needs.gpu().kernel(source, "with").localBytes()).isZero();
    }

    @Test
    void everyKernelCompilesForDesktopGpus() {
        var sources = Stream.of("fill-warp.cu", "fill-philox.cu", "fill-mwc.cu", "fill-sobol.cu")
                .map(file -> FillLauncher.variant(
                        GpuFill.source(file, Generator.DEFAULT.cudaHeader()), ValueKind.NORMAL_DOUBLE, 1))
                .toList();
        Needs.everyKernelCompiles(GpuFill.class, _ -> sources);
    }
}
