package dev.lockstep.bench.life;

import dev.lockstep.bench.measure.TimedProcess;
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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Times Golly's command-line program on a soup in a temporary file. */
final class Bgolly implements AutoCloseable {
    /** The memory limit that bgolly is given. */
    static final int MEGABYTES = 4000;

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

    /**
     * Finds the folder of patterns that is installed with bgolly. Throws {@link UnavailableException} if either is
     * absent.
     */
    static Path patterns() {
        return program()
                .map(program ->
                        program.resolveSibling("../share/golly/Patterns").normalize())
                .filter(Files::isDirectory)
                .orElseThrow(() -> new UnavailableException("it needs bgolly and its patterns: install golly"));
    }

    Path file() {
        return file;
    }

    /** Times the stepping alone: a whole run, less a run that only loads the file. */
    double steppingSeconds(String algorithm, int generations) {
        return seconds(algorithm, generations) - seconds(algorithm, 0);
    }

    /** Times a whole run. bgolly is not asked for populations, and is free to take large steps. */
    double seconds(String algorithm, int generations) {
        return seconds(file, algorithm, generations);
    }

    /** Like {@link #seconds(String, int)}, for any file. */
    static double seconds(Path pattern, String algorithm, long generations) {
        var command = new ArrayList<>(List.of(program().orElseThrow().toString(), "-q", "-q", "-a", algorithm));
        command.addAll(List.of("-M", "" + MEGABYTES, "-i", "" + Math.max(1, generations), "-m", "" + generations));
        command.add(pattern.toString());
        return TimedProcess.run(command).seconds();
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
