package dev.lockstep.submit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;

/**
 * A standalone master and its workers, as processes on 127.0.0.1 that start from Spark's Maven jars alone. Each worker has one
 * core, and finds a GPU through our discovery script and a mock {@code nvidia-smi}. That GPU does not exist, so
 * tasks fall back to the CPU.
 */
final class StandaloneCluster implements AutoCloseable {
    static final Path JAR = Path.of("../spark/target/lockstep-spark.jar").toAbsolutePath();

    private static final Duration TIMEOUT = Duration.ofMinutes(3);

    /** These processes only pass messages, and start sooner without the optimising compiler. */
    private static final List<String> QUICK_START_OPTIONS =
            List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m");

    /** A process, and the files that hold what it has printed. */
    record Node(Process process, Path outFile, Path errFile) {
        String out() {
            return read(outFile);
        }

        String err() {
            return read(errFile);
        }

        /** Waits for a condition, and fails if the process ends or the time runs out first. */
        void await(String what, BooleanSupplier condition) throws InterruptedException {
            long deadline = System.nanoTime() + TIMEOUT.toNanos();
            while (!condition.getAsBoolean()) {
                if (!process.isAlive() || System.nanoTime() - deadline > 0) {
                    throw new AssertionError("waited in vain for " + what + ":\n" + err());
                }
                Thread.sleep(50);
            }
        }

        Matcher awaitLog(String regex) throws InterruptedException {
            Pattern pattern = Pattern.compile(regex);
            await(regex, () -> pattern.matcher(err()).find());
            Matcher found = pattern.matcher(err());
            found.find();
            return found;
        }

        long count(String regex) {
            return Pattern.compile(regex).matcher(err()).results().count();
        }

        void freezeChildren() throws IOException, InterruptedException {
            for (ProcessHandle child : process.children().toList()) {
                new ProcessBuilder("sh", "-c", "kill -STOP " + child.pid())
                        .start()
                        .waitFor();
            }
        }

        /** Kills the process and its descendants without warning, as if their machine had lost power. */
        void kill() {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroyForcibly().onExit().join();
            children.forEach(ProcessHandle::destroyForcibly);
        }

        private static String read(Path file) {
            try {
                return new String(Files.readAllBytes(file), UTF_8);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private final Path home;
    private final List<Node> nodes = new ArrayList<>();

    StandaloneCluster(Path home) throws IOException {
        this.home = home;
        Files.createSymbolicLink(home.resolve("jars"), Path.of("target/jars").toAbsolutePath());
        Files.createFile(home.resolve("RELEASE"));
        Path mock = Files.writeString(
                Files.createDirectory(home.resolve("bin")).resolve("nvidia-smi"), "#!/bin/sh\necho 0, GPU-0000\n");
        Files.setPosixFilePermissions(mock, PosixFilePermissions.fromString("rwx------"));
    }

    /** Starts a master, and returns its URL. */
    String master() throws IOException, InterruptedException {
        return daemon(List.of("-Dspark.master.rest.enabled=false"), "master.Master", "--port", "0")
                .awaitLog("Starting Spark master at (spark://\\S+)")
                .group(1);
    }

    Node worker(String master) throws IOException {
        List<String> gpu = List.of(
                "-Dspark.worker.resource.gpu.amount=1",
                "-Dspark.worker.resource.gpu.discoveryScript="
                        + Path.of("../spark/src/dist/find-gpus").toAbsolutePath());
        String work = home.resolve("work-" + nodes.size()).toString();
        return daemon(gpu, "worker.Worker", "--cores", "1", "--memory", "1g", "--work-dir", work, master);
    }

    private Node daemon(List<String> properties, String name, String... args) throws IOException {
        return java(
                Stream.concat(sparkOptions(), properties.stream()),
                home.resolve("jars/*").toString(),
                "org.apache.spark.deploy." + name,
                Stream.concat(Stream.of("--host", "127.0.0.1", "--webui-port", "0"), Stream.of(args)));
    }

    /** Runs the class behind {@code spark-submit}, as that script does. */
    Node submit(Stream<String> args) throws IOException {
        return java(sparkOptions(), home.resolve("jars/*").toString(), "org.apache.spark.deploy.SparkSubmit", args);
    }

    /** Runs our jar as {@code ./lockstep spark} does. */
    Node lockstep(Stream<String> args) throws IOException {
        Path dist = Path.of("src/dist").toAbsolutePath();
        return java(
                Stream.of("@" + dist.resolve("jvm.options"), "-XX:-UseParallelGC"),
                String.join(":", JAR.toString(), home.resolve("jars/*").toString(), dist.toString()),
                SubmitMain.class.getName(),
                args);
    }

    private static Stream<String> sparkOptions() {
        return Stream.of(JavaModuleOptions.defaultModuleOptionArray());
    }

    private Node java(Stream<String> options, String classPath, String main, Stream<String> args) throws IOException {
        String javaHome = System.getProperty("java.home");
        var command = new ArrayList<>(List.of(javaHome + "/bin/java", "-Djava.io.tmpdir=" + home));
        command.addAll(options.toList());
        command.addAll(QUICK_START_OPTIONS);
        command.addAll(List.of("-cp", classPath, main));
        command.addAll(args.toList());
        Path out = home.resolve(nodes.size() + ".out");
        Path err = home.resolve(nodes.size() + ".err");
        var builder = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment()
                .putAll(Map.of(
                        "JAVA_HOME", javaHome,
                        "SPARK_HOME", home.toString(),
                        "SPARK_SCALA_VERSION", "2.13",
                        "SPARK_LOCAL_IP", "127.0.0.1",
                        "SPARK_LOCAL_HOSTNAME", "127.0.0.1",
                        "CUDA_VISIBLE_DEVICES", "GPU-0000",
                        "PATH", home.resolve("bin") + ":" + System.getenv("PATH")));
        nodes.add(new Node(builder.start(), out, err));
        return nodes.getLast();
    }

    @Override
    public void close() {
        nodes.reversed().forEach(Node::kill);
    }
}
