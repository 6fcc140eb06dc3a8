package dev.lockstep.life;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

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

    private static final String RULES = "/usr/share/golly/Rules/";

    private Golly() {}

    /** Skips the calling test if bgolly is absent, or fails it under CI. */
    public static void require() {
        Needs.program("bgolly");
    }

    /**
     * Returns what bgolly makes of a file after some more generations. The algorithms HashLife, Generations and
     * RuleLoader (for LifeHistory) give the true position and generation. Only QuickLife runs B0 rules without S8, and
     * it can write only RLE: its result has the right cells, but has lost its position and is at generation 0.
     *
     * <p>Give a MAP rule in RLE, because bgolly 3.3 runs it upside down from a macrocell file.
     */
    public static Pattern run(Path input, long generations, String algorithm) throws IOException {
        BigInteger last = Pattern.read(input).generation().add(BigInteger.valueOf(generations));
        Path output = Files.createTempFile("bgolly", algorithm.equals("QuickLife") ? ".rle" : ".mc");
        try {
            bgolly("-q", "-q", "-a", algorithm, "-m", last.toString(), "-o", output.toString(), input.toString());
            return Pattern.read(output);
        } finally {
            Files.delete(output);
        }
    }

    /**
     * Returns the population that bgolly prints for a file as it is loaded, without using any of Lockstep's readers.
     */
    public static BigInteger population(Path input, String algorithm) throws IOException {
        String printed = bgolly("-a", algorithm, "-m", "0", input.toString()).strip();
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

    /** Returns Lockstep's engines, other than the reference, that run a rule's grid. */
    public static List<Engine> fastEnginesFor(Rule rule) {
        if (rule.grid().isPresent()) {
            return List.of(Engine.SPARSE, Engine.DENSE);
        }
        boolean plane = rule.spec().topology().isPlane();
        return plane ? List.of(Engine.SPARSE, Engine.HASHLIFE) : List.of(Engine.SPARSE);
    }

    /** Returns a bgolly algorithm that runs a rule and keeps positions. */
    public static String algorithmFor(Rule rule) {
        if (rule.toString().contains("History")) {
            return "RuleLoader";
        }
        return rule.states() > 2 ? "Generations" : "HashLife";
    }

    private static String bgolly(String... arguments) throws IOException {
        require();
        List<String> command = new ArrayList<>(List.of("bgolly", "-s", RULES));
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
