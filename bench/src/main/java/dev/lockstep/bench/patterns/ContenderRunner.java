package dev.lockstep.bench.patterns;

import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.TimedProcess;
import dev.lockstep.life.Box;
import dev.lockstep.life.Engine;
import dev.lockstep.life.Pattern;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.UnavailableException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs a contender on a pattern in a process of its own, and reads its stepping time from what it prints.
 *
 * @param launcher the launcher of this installation
 * @param bgolly null if it is not installed
 */
record ContenderRunner(
        Machine machine,
        PatternSettings settings,
        Path launcher,
        @Nullable Path bgolly) {
    /** Returns why a contender cannot run on this machine, or nothing if it can. */
    Optional<String> obstacle(Contender contender) {
        if (contender == Contender.BGOLLY && bgolly == null) {
            return Optional.of("it is not installed");
        }
        if (contender == Contender.BASELINE && settings.baseline() == null) {
            return Optional.of("no other launcher was named");
        }
        if (contender == Contender.GPU) {
            try {
                var _ = machine.gpu();
            } catch (UnavailableException e) {
                return Optional.of(e.problem());
            }
        }
        return Optional.empty();
    }

    /** Runs a contender that has no {@link #obstacle}. {@code start} is the content of the file. */
    RunOutcome run(Contender contender, Path file, Pattern start, BigInteger generations) {
        List<String> command = command(contender, file.toAbsolutePath(), start, generations);
        try {
            return TimedProcess.run(command, settings.limitSeconds())
                    .map(timed -> contender == Contender.BGOLLY ? readBgolly(timed.output()) : readLockstep(timed))
                    .orElse(new RunOutcome.OverLimit(settings.limitSeconds()));
        } catch (UnavailableException | UncheckedIOException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw e;
            }
            // The table already says which run this is, and a program's last line says why it failed.
            String message = String.valueOf(e.getMessage()).replace(String.join(" ", command) + " ", "");
            return new RunOutcome.Failed(message.lines().toList().getLast());
        }
    }

    private List<String> command(Contender contender, Path file, Pattern start, BigInteger generations) {
        int threads = machine.threads();
        Device any = machine.allowsGpu() ? Device.AUTO : Device.CPU;
        var run = new LifeRun(file, generations);
        return switch (contender) {
            case BGOLLY -> bgollyCommand(file, start, generations);
            case BASELINE -> run.in(Objects.requireNonNull(settings.baseline()), Engine.HASHLIFE, Device.CPU, threads);
            case SERIAL -> run.in(launcher, Engine.HASHLIFE, Device.CPU, 1);
            case CPU -> run.in(launcher, Engine.HASHLIFE, Device.CPU, threads);
            case GPU ->
                run.in(launcher, Engine.HASHLIFE, new Device.Gpu(machine.gpu().index()), threads);
            case SPARSE -> run.in(launcher, Engine.SPARSE, any, threads);
            case AUTO -> run.in(launcher, Engine.AUTO, any, threads);
        };
    }

    private record LifeRun(Path file, BigInteger generations) {
        List<String> in(Path launcher, Engine engine, Device device, int threads) {
            return List.of(
                    launcher.toString(),
                    "life",
                    "run",
                    file.toString(),
                    "--json",
                    "--generations=" + generations,
                    "--engine=" + engine,
                    "--device=" + device,
                    "--threads=" + threads);
        }
    }

    /** Given no step size, bgolly takes the fewest steps that are powers of two. It may use half of what Java may. */
    private List<String> bgollyCommand(Path file, Pattern start, BigInteger generations) {
        var golly = new GollyInstall(Objects.requireNonNull(bgolly));
        var command = new ArrayList<>(List.of(golly.bgolly().toString(), "--benchmark"));
        command.addAll(golly.optionsFor(start.rule(), file));
        command.addAll(List.of(
                "--maxmemory",
                "" + (Runtime.getRuntime().maxMemory() / 2 / (1 << 20)),
                "--generation",
                start.generation().add(generations).toString(),
                file.toString()));
        return command;
    }

    private static RunOutcome readLockstep(TimedProcess timed) {
        if (!timed.output().contains("\"digest\":")) {
            return new RunOutcome.Failed("it printed no result");
        }
        var population = new BigInteger(timed.field("population"));
        Box box = population.signum() == 0
                ? null
                : new Box(
                        new BigInteger(timed.field("x")),
                        new BigInteger(timed.field("y")),
                        new BigInteger(timed.field("width")),
                        new BigInteger(timed.field("height")));
        var details = new RunOutcome.Details(
                Long.parseLong(timed.field("digest"), 16), box, timed.field("engine") + " on " + timed.field("device"));
        return new RunOutcome.Finished(Double.parseDouble(timed.field("seconds")), population, details);
    }

    /**
     * After loading and after each step, bgolly prints "TIME GENERATION", counts the cells, and prints "TIME pop
     * POPULATION". The stepping time is the sum of the gaps between those pairs of lines.
     */
    static RunOutcome readBgolly(String output) {
        double seconds = 0;
        double counted = Double.NaN;
        BigInteger population = null;
        for (String line : output.lines().toList()) {
            String[] words = line.replace(",", "").split(" ", -1);
            if (line.matches("[0-9][0-9.e+-]* pop [0-9,]+")) {
                counted = Double.parseDouble(words[0]);
                population = new BigInteger(words[2]);
            } else if (population != null && line.matches("[0-9][0-9.e+-]* [0-9,]+")) {
                seconds += Double.parseDouble(words[0]) - counted;
            }
        }
        return population == null
                ? new RunOutcome.Failed("it printed no result")
                : new RunOutcome.Finished(seconds, population, null);
    }
}
