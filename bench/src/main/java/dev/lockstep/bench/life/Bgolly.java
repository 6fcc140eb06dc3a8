package dev.lockstep.bench.life;

import dev.lockstep.life.Pattern;
import dev.lockstep.life.ReadOptions;
import dev.lockstep.life.Rule;
import dev.lockstep.life.Soup;
import dev.lockstep.life.Universe;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Times Golly's command-line program on a soup in a temporary file. */
final class Bgolly implements AutoCloseable {
    private final Path file;

    /** Writes the soup for the unbounded plane, on which Golly is many times faster than on a torus. */
    Bgolly(Soup soup, String rule) {
        var options = UniverseOptions.DEFAULT.withDevice(Device.CPU);
        try (var universe = Universe.of(soup, Rule.parse(rule), options)) {
            file = Files.createTempFile("lockstep-soup", ".rle");
            file.toFile().deleteOnExit();
            universe.snapshot().write(file);
            Pattern.read(file, ReadOptions.DEFAULT.withRule(Rule.parse(rule))).write(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Optional<Path> program() {
        return Programs.find("bgolly");
    }

    Path file() {
        return file;
    }

    /** The seconds that stepping takes: a whole run, less one that only loads the file. */
    double steppingSeconds(String algorithm, int generations) {
        return seconds(algorithm, generations) - seconds(algorithm, 0);
    }

    /** The seconds of a whole run. It counts no population, and is free to take large steps. */
    double seconds(String algorithm, int generations) {
        var command = new ProcessBuilder(
                        program().orElseThrow().toString(),
                        "-q",
                        "-q",
                        "-a",
                        algorithm,
                        "-M",
                        "4000",
                        "-i",
                        String.valueOf(Math.max(1, generations)),
                        "-m",
                        String.valueOf(generations),
                        file.toString())
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD);
        try {
            long start = System.nanoTime();
            int status = command.start().onExit().join().exitValue();
            if (status != 0) {
                throw new UnavailableException(command.command() + " failed with status " + status);
            }
            return (System.nanoTime() - start) / 1e9;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
