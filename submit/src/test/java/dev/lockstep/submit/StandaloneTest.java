package dev.lockstep.submit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.Census;
import dev.lockstep.submit.StandaloneCluster.Node;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the shaded jar on a real standalone cluster, and kills the cluster's processes while it works. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(400)
class StandaloneTest {
    /** No task starts before both executors are there, and any that lags is also run on the other. */
    private static final List<String> SETTINGS = List.of(
            "spark.cores.max=2",
            "spark.scheduler.minRegisteredResourcesRatio=1",
            "spark.scheduler.maxRegisteredResourcesWaitingTime=3min",
            "spark.speculation=true",
            "spark.speculation.quantile=0.1",
            "spark.speculation.multiplier=0.1",
            "spark.speculation.efficiency.enabled=false",
            "spark.executor.resource.gpu.amount=1",
            "spark.task.resource.gpu.amount=1",
            "spark.executor.extraJavaOptions=-XX:+UseSerialGC -Duser.language=tr -Duser.country=TR",
            "spark.ui.enabled=false");

    private final Deque<Node> workers = new ArrayDeque<>();
    private StandaloneCluster cluster;
    private String master;
    private ServerSocket silentMaster;
    private Node unansweredDriver;

    @BeforeAll
    void start(@TempDir Path home) throws IOException, InterruptedException {
        cluster = new StandaloneCluster(home);
        master = cluster.master();
        workers.add(cluster.worker(master));
        workers.add(cluster.worker(master));
        // This driver only waits for its timeout, so it starts now and waits while the other tests run.
        silentMaster = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        unansweredDriver = cluster.lockstep(Stream.of(
                "--master", "spark://127.0.0.1:" + silentMaster.getLocalPort(), "life", "census", "--soups", "10"));
    }

    @AfterAll
    void stop() throws IOException {
        cluster.close();
        silentMaster.close();
    }

    private Stream<String> options() {
        return Stream.concat(
                Stream.of("--master", master), SETTINGS.stream().flatMap(each -> Stream.of("--conf", each)));
    }

    private Node submit(List<String> job) throws IOException {
        return cluster.submit(
                Stream.concat(options(), Stream.concat(Stream.of(StandaloneCluster.JAR.toString()), job.stream())));
    }

    /** Waits until an executor has finished a task, freezes it until it holds another, and kills it with its worker. */
    private void killAWorkerDuringATask(Node driver) throws IOException, InterruptedException {
        Node worker = workers.remove();
        String application = driver.awaitLog("with app ID (\\S+)").group(1);
        String executor = "executor "
                + worker.awaitLog("launch executor " + application + "/([0-9]+)")
                        .group(1);
        String finished = "Finished task .*" + executor + "\\)";
        driver.awaitLog(finished);
        worker.freezeChildren();
        driver.await(
                "a task",
                () -> driver.count("Starting task .*" + executor + ",")
                        > driver.count(finished + "|Lost task .*" + executor + "\\)"));
        worker.kill();
        assertThat(driver.process().waitFor()).as(driver::err).isZero();
        assertThat(driver.err())
                .containsPattern("while it was being computed, its executor exited|Lost task .*ExecutorLostFailure");
    }

    private static List<String> census(long soups, Path file) {
        return List.of("life", "census", "--soups", Long.toString(soups), "--root", "k_spark", "-o", file.toString());
    }

    @Test
    @Order(1)
    void aCensusSurvivesTheLossOfItsDriverAndThenOfAWorker(@TempDir Path folder)
            throws IOException, InterruptedException {
        Path file = folder.resolve("spark.census");
        Node killedDriver = cluster.lockstep(Stream.concat(options(), census(1_000_000_000_000L, file).stream()));
        killedDriver.await("a checkpoint", () -> Files.exists(file));
        killedDriver.kill();
        assertThat(killedDriver.err()).isEmpty();
        long soups = Census.read(file).soups() + 15_000;

        Node resumingDriver = submit(census(soups, file));
        killAWorkerDuringATask(resumingDriver);
        workers.add(cluster.worker(master));
        assertThat(resumingDriver.err()).contains("; 15,000 are still to run");

        Path whole = folder.resolve("local.census");
        Invocation local = Invocation.local(census(soups, whole));
        assertThat(file).hasSameBinaryContentAs(whole);
        assertThat(allButTheLastLine(resumingDriver.out())).isEqualTo(allButTheLastLine(local.out()));
        assertThat(resumingDriver.out()).contains("on cpu: Spark ran", "an assigned GPU could not be used");
    }

    @Test
    @Order(2)
    void aPortfolioSurvivesTheLossOfAWorker(@TempDir Path folder) throws IOException, InterruptedException {
        // With ten exercise boundaries to fit, the first job merges on the executors.
        String bermudans = "more,,bermudan,put,62,65,1,35%,3.5%,,2\n".repeat(9);
        Path portfolio = Files.writeString(
                folder.resolve("portfolio.csv"),
                Files.readString(Path.of("../examples/pricing/portfolio.csv")) + bermudans);
        List<String> job = List.of("price", portfolio.toString(), "--paths", "4e6", "--seed", "9", "--json");
        Node driver = submit(job);
        driver.awaitLog("Job 0 finished");
        assertThat(driver.err()).contains("ShuffleMapStage 0");
        killAWorkerDuringATask(driver);
        String reason = ",\"reason\":.*";
        assertThat(driver.out().replaceAll(reason, ""))
                .hasLineCount(20)
                .isEqualTo(Invocation.local(job).out().replaceAll(reason, ""));
    }

    @Test
    @Order(3)
    void aPortThatNeverAnswersIsGivenUp() throws InterruptedException {
        assertThat(unansweredDriver.process().waitFor()).isEqualTo(3);
        assertThat(unansweredDriver.err())
                .contains("cannot reach the Spark master", "no master answered in 40 s")
                .hasLineCount(1);
    }

    /** Drops the last line, which holds the running time. */
    private static List<String> allButTheLastLine(String text) {
        List<String> lines = text.lines().toList();
        return lines.subList(0, lines.size() - 1);
    }
}
