package dev.lockstep.bench.measure;

import dev.lockstep.runtime.UnavailableException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** The result of running an outside program: how long its whole process took, and what it printed. */
public record TimedProcess(double seconds, String output) {
    /** Returns the launcher that started this process. Throws {@link UnavailableException} if none did. */
    public static Path launcher() {
        String launcher = System.getProperty("lockstep.launcher");
        if (launcher == null) {
            throw new UnavailableException("whole processes can be timed only from the lockstep command");
        }
        return Path.of(launcher);
    }

    /** Returns the first value of a key in the JSON that Lockstep printed. It must be a number or a single word. */
    public String field(String key) {
        var value = Pattern.compile("\"" + key + "\":\"?([^\",}]+)").matcher(output);
        if (!value.find()) {
            throw new IllegalStateException("a run reported no " + key + ": " + output);
        }
        return value.group(1);
    }

    /** Runs a command to its end. Throws {@link UnavailableException} if it fails. */
    public static TimedProcess run(List<String> command) {
        return run(command, Double.POSITIVE_INFINITY).orElseThrow();
    }

    /**
     * Like {@link #run(List)}, but kills the process and returns nothing if it runs for more than {@code limit}
     * seconds.
     */
    public static Optional<TimedProcess> run(List<String> command, double limit) {
        try {
            Path log = Files.createTempFile("lockstep-bench", ".log");
            try {
                return run(command, limit, log);
            } finally {
                Files.delete(log);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Optional<TimedProcess> run(List<String> command, double limit, Path log) throws IOException {
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        var end = Thread.ofPlatform().unstarted(() -> kill(process));
        Runtime.getRuntime().addShutdownHook(end);
        try {
            if (!process.waitFor((long) (limit * 1e3), TimeUnit.MILLISECONDS)) {
                return Optional.empty();
            }
            var timed = new TimedProcess((System.nanoTime() - start) / 1e9, Files.readString(log));
            if (process.exitValue() != 0) {
                throw new UnavailableException(String.join(" ", command) + " failed with status " + process.exitValue()
                        + ": " + timed.output.strip());
            }
            return Optional.of(timed);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnavailableException("the benchmark was interrupted", e);
        } finally {
            kill(process);
            Runtime.getRuntime().removeShutdownHook(end);
        }
    }

    /** A launcher may be a script that runs the program as its child, so the children are killed too. */
    private static void kill(Process process) {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }

    /** Returns the run with the median time, or nothing if there are no runs. */
    public static Optional<TimedProcess> median(List<TimedProcess> runs) {
        return runs.stream()
                .sorted(Comparator.comparingDouble(TimedProcess::seconds))
                .skip(runs.size() / 2)
                .findFirst();
    }
}
