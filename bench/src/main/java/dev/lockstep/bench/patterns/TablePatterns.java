package dev.lockstep.bench.patterns;

import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.bench.measure.TimedProcess;
import dev.lockstep.life.Pattern;
import dev.lockstep.runtime.MismatchException;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** Times HashLife on the CPU beside bgolly, on the patterns of Golly's collection that run under rule tables. */
public final class TablePatterns {
    private static final String UNIT = "generations/s";

    /** A file of the collection, and the base-2 logarithm of the length of its run. */
    record Run(String file, int logLength) {}

    /**
     * The patterns of the folders Loops, Self-Rep and WireWorld that start at generation 0 and can keep HashLife busy. Each
     * run takes bgolly several seconds. The others become periodic so soon that any run of them takes under a second.
     */
    private static final List<Run> RUNS = List.of(
            new Run("Loops/Evoloop-finite.rle", 15),
            new Run("Loops/Evoloop.rle", 14),
            new Run("Loops/Langtons-Loops.rle", 80),
            new Run("Loops/SDSR-Loop.rle", 13),
            new Run("Loops/Tempesti-Loop.rle", 48),
            new Run("Self-Rep/Banks/Banks-II-demo.rle", 29),
            new Run("Self-Rep/Banks/Banks-III-demo.rle", 34),
            new Run("Self-Rep/Banks/Banks-IV-constructor.rle.gz", 26),
            new Run("Self-Rep/Codd/Goucher-replicator.mc.gz", 26),
            new Run("Self-Rep/Codd/echo-switch-demo.rle", 31),
            new Run("Self-Rep/Devore/Devore-rep.rle", 26),
            new Run("Self-Rep/JvN/Boustrophedon-replicator.rle", 16),
            new Run("Self-Rep/JvN/Hutton-replicator.rle", 16),
            new Run("Self-Rep/JvN/JvN-loop-replicator.rle.gz", 13),
            new Run("Self-Rep/JvN/N-compressed-replicator.rle", 26),
            new Run("Self-Rep/JvN/NP-mutation.rle.gz", 26),
            new Run("Self-Rep/JvN/NP-replicator.rle.gz", 28),
            new Run("Self-Rep/JvN/codon4-auto-retract.rle", 27),
            new Run("Self-Rep/JvN/codon5-auto-retract.rle", 27),
            new Run("Self-Rep/JvN/partial-constructor.mc.gz", 17),
            new Run("Self-Rep/JvN/small-JvN-self-replicator.rle", 17),
            new Run("Self-Rep/JvN/sphinx.mc.gz", 26),
            new Run("WireWorld/primes.mc", 24));

    /** The seconds that a run took, for stepping alone and as a whole process. */
    private record Timing(double stepping, double process, BigInteger population) {}

    private record Comparison(String name, double generations, Timing bgolly, Timing own) {}

    private TablePatterns() {}

    /** Returns a row for each pattern that is installed, and then their geometric mean. */
    public static List<RateRow> measure(Machine machine) {
        Optional<Path> bgolly = Programs.find("bgolly");
        Path patterns = bgolly.flatMap(program -> new GollyInstall(program).collection("Patterns"))
                .orElseThrow(() -> new UnavailableException("it needs bgolly and its patterns: install golly"));
        var runner = new ContenderRunner(machine, PatternSettings.DEFAULT, TimedProcess.launcher(), bgolly.get());
        return measure(runner, patterns, RUNS);
    }

    static List<RateRow> measure(ContenderRunner runner, Path patterns, List<Run> runs) {
        List<Comparison> all = runs.stream()
                .filter(run -> Files.isRegularFile(patterns.resolve(run.file)))
                .map(run -> compare(runner, patterns.resolve(run.file), BigInteger.ONE.shiftLeft(run.logLength)))
                .toList();
        var rows = new ArrayList<RateRow>();
        all.forEach(each -> rows.add(row(each.name, List.of(each))));
        rows.add(row("geometric mean", all));
        return rows;
    }

    private static Comparison compare(ContenderRunner runner, Path file, BigInteger generations) {
        Pattern start;
        try {
            start = Pattern.read(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Timing bgolly = time(runner, Contender.BGOLLY, file, start, generations);
        Timing own = time(runner, Contender.CPU, file, start, generations);
        if (!own.population.equals(bgolly.population)) {
            throw new MismatchException("bgolly and HashLife gave different populations for " + file);
        }
        String name = String.valueOf(file.getFileName()).replaceFirst("\\..*", "");
        return new Comparison(name + ", 2^" + generations.getLowestSetBit(), generations.doubleValue(), bgolly, own);
    }

    private static Timing time(
            ContenderRunner runner, Contender contender, Path file, Pattern start, BigInteger generations) {
        long began = System.nanoTime();
        RunOutcome outcome = runner.run(contender, file, start, generations);
        double seconds = (System.nanoTime() - began) / 1e9;
        if (outcome instanceof RunOutcome.Finished run) {
            return new Timing(run.seconds(), seconds, run.population());
        }
        throw new UnavailableException(contender + " did not finish " + file + ": "
                + (outcome instanceof RunOutcome.Failed(String reason) ? reason : "it took too long"));
    }

    /** The rates are for stepping alone, and the note compares the whole processes. */
    private static RateRow row(String name, List<Comparison> some) {
        double own = mean(some, each -> each.own.process);
        double bgolly = mean(some, each -> each.bgolly.process);
        return RateRow.of(name, mean(some, each -> each.generations / each.own.stepping), UNIT)
                .withBaseline(RateRow.of("bgolly", mean(some, each -> each.generations / each.bgolly.stepping), UNIT))
                .withNote(String.format(
                        Locale.ROOT, "%.2f x as processes: %.1f s and %.1f s", bgolly / own, own, bgolly));
    }

    private static double mean(List<Comparison> some, ToDoubleFunction<Comparison> value) {
        return StrictMath.exp(
                some.stream().mapToDouble(value).map(StrictMath::log).average().orElse(Double.NaN));
    }
}
