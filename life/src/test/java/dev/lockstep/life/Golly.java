package dev.lockstep.life;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lockstep.life.rule.RuleFamily;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.Needs;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs bgolly, from Debian's {@code golly} package, as the outside authority on rules and formats. */
public final class Golly {
    public static final Path PATTERNS = Path.of("/usr/share/golly/Patterns");

    public static final Path RULES = Path.of("/usr/share/golly/Rules");

    /** The algorithms that write only RLE, without a position. */
    private static final List<String> UNPLACED = List.of("QuickLife", "Larger than Life");

    private static final int MAX_HASHLIFE_RANGE = 8;

    private Golly() {}

    /** Skips the calling test if bgolly is absent, or fails it under CI. */
    public static void require() {
        Needs.program("bgolly");
    }

    /**
     * Returns what bgolly makes of a file after some more generations. The algorithms HashLife, Generations and
     * RuleLoader (for LifeHistory) give the true position and generation. Only QuickLife runs B0 rules without S8, and
     * it can write only RLE: its result has the right cells, but has lost its position and is at generation 0. The same goes for Larger than Life.
     *
     * <p>Give a MAP rule in RLE, because bgolly 3.3 runs it upside down from a macrocell file.
     */
    public static Pattern run(Path input, long generations, String algorithm) throws IOException {
        return run(input, generations, algorithm, RULES);
    }

    /** Runs a file under a rule file in the given folder. */
    public static Pattern runTable(Path input, long generations, Path rules) throws IOException {
        return run(input, generations, "RuleLoader", rules);
    }

    private static Pattern run(Path input, long generations, String algorithm, Path rules) throws IOException {
        BigInteger last = Pattern.read(input).generation().add(BigInteger.valueOf(generations));
        Path output = Files.createTempFile("bgolly", keepsPosition(algorithm) ? ".mc" : ".rle");
        try {
            bgolly(
                    rules,
                    "-q",
                    "-q",
                    "-a",
                    algorithm,
                    "-m",
                    last.toString(),
                    "-o",
                    output.toString(),
                    input.toString());
            return Pattern.read(
                    output,
                    rules.equals(RULES) ? ReadOptions.DEFAULT : ReadOptions.DEFAULT.withRuleFolders(List.of(rules)));
        } finally {
            Files.delete(output);
        }
    }

    /**
     * Returns the population that bgolly prints for a file as it is loaded, without using any of Lockstep's readers.
     */
    public static BigInteger population(Path input, String algorithm) throws IOException {
        String printed =
                bgolly(RULES, "-a", algorithm, "-m", "0", input.toString()).strip();
        return new BigInteger(printed.substring(printed.lastIndexOf(' ') + 1).replace(",", ""));
    }

    /** Returns all pattern files that come with Golly, whatever their rules. */
    public static List<Path> patternFiles() throws IOException {
        require();
        try (Stream<Path> all = Files.walk(Needs.file(PATTERNS))) {
            return all.filter(file -> file.toString().matches(".*\\.(rle|mc|mcl|lif)(\\.gz)?"))
                    .toList();
        }
    }

    /** Returns Lockstep's engines, other than the reference, that run a rule's grid and range. */
    public static List<Engine> fastEnginesFor(Rule rule) {
        if (rule.grid().isPresent()) {
            return List.of(Engine.SPARSE, Engine.DENSE);
        }
        Transition transition = rule.spec().transition();
        boolean hashable = rule.spec().topology().isPlane()
                && transition.range() <= MAX_HASHLIFE_RANGE
                && !transition.dependsOnParity();
        return hashable ? List.of(Engine.SPARSE, Engine.HASHLIFE) : List.of(Engine.SPARSE);
    }

    public static boolean keepsPosition(String algorithm) {
        return !UNPLACED.contains(algorithm);
    }

    /** Returns a bgolly algorithm that runs a rule, and keeps positions if any does. */
    public static String algorithmFor(Rule rule) {
        if (rule.spec().definition().isTable()) {
            return "RuleLoader";
        }
        return switch (RuleFamily.of(rule.spec())) {
            case LIFE_LIKE -> rule.spec().transition().phases() > 1 ? "QuickLife" : "HashLife";
            case GENERATIONS -> "Generations";
            case HISTORY, SUPER, INVESTIGATOR -> "RuleLoader";
            case VON_NEUMANN -> "JvN";
            case HIGHER_RANGE -> "Larger than Life";
        };
    }

    private static String bgolly(Path rules, String... arguments) throws IOException {
        require();
        List<String> command = new ArrayList<>(List.of("bgolly", "-s", rules + "/"));
        command.addAll(List.of(arguments));
        Path log = Files.createTempFile("bgolly", ".log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertTrue(process.waitFor(2, TimeUnit.MINUTES), () -> command + " did not end");
            String printed = Files.readString(log, StandardCharsets.ISO_8859_1);
            assertEquals(0, process.exitValue(), () -> command + " printed: " + printed);
            return printed;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException(command + " was interrupted");
        } finally {
            process.destroyForcibly();
            Files.delete(log);
        }
    }
}
