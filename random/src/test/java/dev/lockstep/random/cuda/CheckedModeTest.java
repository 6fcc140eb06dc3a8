package dev.lockstep.random.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.random.Generator;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.GpuBuffer;
import dev.lockstep.runtime.GpuKernel;
import dev.lockstep.runtime.Needs;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A trap ends all use of CUDA in its process, so each kernel runs in a JVM of its own. */
@Tag("gpu")
class CheckedModeTest {
    @ParameterizedTest
    @CsvSource({
        "afterABranch, 64, finished",
        "afterABranch, 48, trapped",
        "insideABranch, 64, trapped",
        "afterAnEarlyReturn, 64, trapped",
        "rejectionLoop, 64, trapped",
        "aStreamForEachThread, 64, trapped"
    })
    void trapsExactlyWhenTheLaneContractIsBroken(String kernel, String threads, String outcome) throws Exception {
        assertThat(launch(kernel, threads)).isEqualTo(outcome);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "zeroShape",
                "meanThatIsNoNumber",
                "probabilityAboveOne",
                "negativeTrials",
                "negativeSigma",
                "zeroBound",
                "weightsInsteadOfSums"
            })
    void trapsOnAParameterOutOfRange(String kernel) throws Exception {
        assertThat(launch(kernel, "32", "64").lines()).containsExactly("finished", "trapped");
    }

    /** Launches a kernel once for each number of threads. */
    private static String launch(String kernel, String... threads) throws Exception {
        Needs.gpu();
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Launch.class.getName(),
                        kernel,
                        String.join(",", threads))
                .redirectErrorStream(true)
                .start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
            return process.inputReader().readAllAsString().strip();
        } finally {
            process.destroyForcibly();
        }
    }

    static final class Launch {
        private Launch() {}

        public static void main(String[] args) {
            GpuKernel kernel = GpuKernel.compile(
                    Device.GPU,
                    args[0],
                    KnownAnswersOnGpuTest.resource("misuse.cu"),
                    Map.of(GpuFill.HEADER, Generator.DEFAULT.cudaHeader()));
            try (var out = GpuBuffer.allocate(Device.GPU, 1024)) {
                for (String threads : args[1].split(",", -1)) {
                    kernel.launch(1, Integer.parseInt(threads), out);
                    System.out.println("finished");
                }
            } catch (IllegalStateException e) {
                System.out.println(e.getMessage().contains("CUDA_ERROR_LAUNCH_FAILED") ? "trapped" : e.getMessage());
            }
        }
    }
}
