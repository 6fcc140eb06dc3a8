package dev.lockstep.random.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.random.Generator;
import dev.lockstep.random.source.Algorithm;
import dev.lockstep.random.source.Catalogue;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.cuda.KernelSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CudaHeaderTest {
    private static KernelSource using(Generator generator, String text) {
        return KernelSource.of("user.cu", "#include \"lockstep_random.cuh\"\n" + text)
                .withHeader(GpuFill.HEADER, generator.cudaHeader());
    }

    @ParameterizedTest
    @MethodSource("dev.lockstep.random.Generator#all")
    void theFillKernelsAndTheHeadersOwnExampleCompile(Generator generator) {
        String header = generator.cudaHeader();
        assertThat(header).doesNotContain("#include", "@");
        String file = generator.toString().equals("philox") ? "fill-philox.cu" : "fill-warp.cu";
        assertThat(Needs.nvrtc().compile(GpuFill.source(file, header), 90)).isNotEmpty();
        String example = header.substring(header.indexOf("//     __global__"), header.indexOf("//     }\n") + 9);
        assertThat(Needs.nvrtc().compile(using(generator, example.replaceAll("(?m)^//", "")), 90))
                .isNotEmpty();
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
    }

    @ParameterizedTest
    @ValueSource(strings = {"warp1024", "warp2048", "warp4096"})
    void aGeneratorHoldsTheRegistersThatAreListed(String name) {
        String claim = "static_assert(sizeof(lockstep::Generator) == 4 * LISTED);";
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
                            *out = lockstep::warp1024::Generator(1, 2).word() + lockstep::philoxWords(1, 2, 3).x;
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
        var sources = List.of(
                GpuFill.source("fill-warp.cu", Generator.DEFAULT.cudaHeader()),
                GpuFill.source("fill-philox.cu", Generator.of("philox").cudaHeader()));
        Needs.everyKernelCompiles(GpuFill.class, _ -> sources);
    }
}
