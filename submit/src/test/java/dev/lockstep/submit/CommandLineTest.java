package dev.lockstep.submit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Device;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the flags and the error messages of the Spark command, in this process. */
class CommandLineTest {
    private static final String CALL =
            "price --product european --type call --spot 100 --rate 0.05 --maturity 1 --seed 1";

    /** Reserves a port without listening on it, so that connections to it are refused. */
    private final Socket closedPort = new Socket();

    private String unreachableMaster;

    @BeforeEach
    void bind() throws IOException {
        closedPort.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        unreachableMaster = "spark://127.0.0.1:" + closedPort.getLocalPort();
    }

    @AfterEach
    void release() throws IOException {
        closedPort.close();
    }

    private static List<String> words(String line) {
        return List.of(line.split(" ", -1));
    }

    /** The master cannot be reached, so a command that tried to start Spark would exit with 3 instead of 2. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "life census",
                "life census --soups 10 --rule B2/S",
                "life census --soups 10 --rule WireWorld",
                "life census --soups 10 --rule B9",
                "life census --soups 10 --symmetry C3",
                "life census --soups 10 --first 9223372036854775806",
                "life census --soups 10 -o pom.xml",
                "life census --soups 10 -o no/such/folder/a.census",
                "price no-such.csv",
                "price pom.xml",
                CALL + " --strike 100 --volatility 0.2 --paths 2",
                CALL + " --strike 100 --volatility -1 --json",
                CALL
                        + " --strike 100 --model heston --v0 0.04 --kappa 1 --theta 0.04 --xi 1 --rho 0 --steps-per-year 1e9 --json"
            })
    void badInputGetsTheLocalMessageBeforeSparkIsStarted(String line) {
        Invocation local = Invocation.local(words(line));
        Invocation spark = Invocation.onSpark(words("--master " + unreachableMaster + " " + line));
        assertThat(local.code()).isEqualTo(2);
        assertThat(spark.code()).isEqualTo(2);
        assertThat(spark.err()).isNotEmpty().isEqualTo(local.err());
    }

    @Test
    void anUnreachableMasterIsNamedAndNoFileIsLeft(@TempDir Path folder) {
        for (String job : List.of("life census --soups 10", CALL + " --strike 100 --volatility 0.2")) {
            Invocation run = Invocation.onSpark(
                    words(job + " -o " + folder.resolve("out.csv") + " --master " + unreachableMaster));
            assertThat(run.code()).isEqualTo(3);
            assertThat(run.err())
                    .startsWith("lockstep: cannot reach the Spark master at " + unreachableMaster)
                    .hasLineCount(1);
            assertThat(folder).isEmptyDirectory();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "spark://127.0.0.1",
                "spark://127.0.0.1:70777",
                "spark://127.0.0.1:7077/x",
                "spark://",
                "head:7077"
            })
    void aMalformedMasterIsBadUsage(String url) {
        Invocation run = Invocation.onSpark(words("--master " + url + " life census --soups 10"));
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("'" + url + "' is not a master");
    }

    @ParameterizedTest
    @CsvSource({
        "--master local[0], 0 threads",
        "--master local[1] --conf spark.task.cpus=2, cpus per task",
        "--conf spark.driver.memory=8g, LOCKSTEP_OPTS"
    })
    void impossibleSettingsAreBadUsage(String flags, String cause) {
        Invocation run = Invocation.onSpark(words(flags + " life census --soups 10"));
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains(cause);
    }

    @Test
    void anExecutorsRemedyIsWordedAsAFlag() {
        Invocation run = Invocation.onSpark(words("--master local[1] life census --soups 10 --device gpu:99"));
        assertThat(run.code()).isEqualTo(3);
        assertThat(run.err())
                .startsWith("lockstep: on an executor, ")
                .contains("--device cpu")
                .hasLineCount(1);
    }

    @ParameterizedTest
    @CsvSource({
        ", , auto, spark.master, local[*]",
        ", 3, auto, spark.master, local[3]",
        "local[5], 3, auto, spark.master, local[5]",
        ", 3, gpu, spark.task.cpus, 3",
        ", 3, auto, spark.task.cpus, ",
        ", , auto, spark.driver.bindAddress, 127.0.0.1",
        "spark://head:7077, 3, gpu, spark.cores.max, 3",
        "spark://head:7077, 3, gpu, spark.task.cpus, ",
        "spark://head:7077, , auto, spark.driver.bindAddress, ",
        "spark://head:7077, , auto, spark.app.name, mine"
    })
    void flagsBecomeSettings(String master, Integer threads, String device, String key, String value) {
        SparkConf conf = new SparkSettings(
                        Optional.ofNullable(master),
                        Map.of("spark.app.name", "mine"),
                        Optional.ofNullable(threads),
                        Device.parse(device))
                .toConf();
        assertThat(conf.get(key, null)).isEqualTo(value);
    }
}
