package dev.lockstep.random.cuda;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.random.Generator;
import dev.lockstep.random.KnownAnswer;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.GpuBuffer;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The file that checks Java also checks CUDA. Each of many warps takes one of its lines. */
@Tag("gpu")
class KnownAnswersOnGpuTest {
    private static final int WARPS = 960;
    private static final List<String> KERNELS = List.of("byShuffle", "byMailbox", "resumed");

    static KernelSource source(Generator generator, String... more) {
        var options = new ArrayList<>(List.of(more));
        options.add("-DPHILOX=" + (generator.toString().equals("philox") ? 1 : 0));
        options.add("-DMWC=" + (generator.toString().equals("mwc160") ? 1 : 0));
        return new KernelSource(
                "known-answers.cu",
                resource("known-answers.cu"),
                Map.of(GpuFill.HEADER, generator.cudaHeader()),
                options);
    }

    static String resource(String file) {
        return KernelSource.read(KnownAnswersOnGpuTest.class.getResourceAsStream(file));
    }

    @ParameterizedTest
    @MethodSource("dev.lockstep.random.Generator#all")
    void everyBuildAndLaunchShapeGivesThem(Generator generator) {
        for (String option : List.of("--fmad=false", "--use_fast_math", "-G")) {
            for (Kernel.LaunchShape shape : List.of(
                    new Kernel.LaunchShape(WARPS, 1, 32, 1),
                    new Kernel.LaunchShape(WARPS / 3, 1, 8, 12),
                    new Kernel.LaunchShape(WARPS / 8, 1, 256, 1))) {
                check(generator, source(generator, option), shape);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--fmad=false", "-G"})
    void theCheckedModeGivesThem(String option) {
        Generator generator = Generator.DEFAULT;
        check(generator, source(generator, option, "-DLOCKSTEP_CHECKED"), new Kernel.LaunchShape(WARPS / 4, 1, 128, 1));
    }

    /** The first lines skip little, which keeps a sanitizer's run short. */
    @Tag("sanitizer")
    @Test
    void aSmallLaunchGivesThem() {
        check(Generator.DEFAULT, source(Generator.DEFAULT), new Kernel.LaunchShape(1, 1, 96, 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-O3", "-G"})
    void aProgramBuiltByNvccGivesThem(String option, @TempDir Path folder) throws Exception {
        Needs.gpu();
        Files.writeString(folder.resolve(GpuFill.HEADER), Generator.DEFAULT.cudaHeader());
        Files.writeString(folder.resolve("known-answers.cu"), resource("known-answers.cu"));
        Files.writeString(folder.resolve("main.cu"), resource("main.cu"));
        List<KnownAnswer> known = KnownAnswer.of(Generator.DEFAULT);
        Files.write(
                folder.resolve("cases"),
                MemorySegment.ofArray(cases(known, WARPS)).toArray(JAVA_BYTE));
        Nvcc.buildAndRun(folder, "main.cu", option, "-DWARPS=" + WARPS);
        long[] values = new long[WARPS * KnownAnswer.VALUES];
        ByteBuffer.wrap(Files.readAllBytes(folder.resolve("values")))
                .order(ByteOrder.nativeOrder())
                .asLongBuffer()
                .get(values);
        compare(known, values, "nvcc " + option);
    }

    private static void check(Generator generator, KernelSource source, Kernel.LaunchShape shape) {
        Gpu gpu = Needs.gpu();
        List<KnownAnswer> known = KnownAnswer.of(generator);
        int warps = shape.blocksAcross() * shape.threadsAcross() * shape.threadsDown() / KnownAnswer.LANES;
        long[] cases = cases(known, warps);
        for (String name : generator.info().parameters().isEmpty() ? List.of("byPosition") : KERNELS) {
            long[] values = new long[warps * KnownAnswer.VALUES];
            try (var stream = gpu.newStream();
                    var in = GpuBuffer.allocate(Device.GPU, cases.length * JAVA_LONG.byteSize());
                    var out = GpuBuffer.allocate(Device.GPU, values.length * JAVA_LONG.byteSize());
                    var saved = gpu.allocate(64L * warps * KnownAnswer.LANES)) {
                in.write(0, MemorySegment.ofArray(cases));
                out.write(0, MemorySegment.ofArray(values));
                if (name.equals("resumed")) {
                    gpu.kernel(source, "save").launch(stream, shape, out.address(), in.address(), saved.address());
                }
                gpu.kernel(source, name).launch(stream, shape, out.address(), in.address(), saved.address());
                stream.synchronize();
                out.read(0, MemorySegment.ofArray(values));
            }
            compare(known, values, name + " " + source.options() + " " + shape);
        }
    }

    private static long[] cases(List<KnownAnswer> known, int warps) {
        return IntStream.range(0, warps)
                .mapToObj(warp -> known.get(warp % known.size()))
                .flatMapToLong(line -> LongStream.of(line.seed(), line.stream(), line.calls()))
                .toArray();
    }

    private static void compare(List<KnownAnswer> known, long[] values, String what) {
        for (int warp = 0; warp < values.length / KnownAnswer.VALUES; warp++) {
            long[] own = Arrays.copyOfRange(values, warp * KnownAnswer.VALUES, (warp + 1) * KnownAnswer.VALUES);
            assertThat(KnownAnswer.summarize(own))
                    .as("warp %d of %s", warp, what)
                    .isEqualTo(known.get(warp % known.size()).summary());
        }
    }
}
