package dev.lockstep.cli.options;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Profile;
import java.lang.management.ManagementFactory;
import java.math.BigInteger;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of every command that runs a job. Add them with {@code @Mixin}. */
public final class RunOptions {
    private static final int MAX_THREADS = 4096;

    /**
     * Drawn seeds are below this, so that they stay exact in a JSON reader's doubles and in a spreadsheet's 15 digits.
     */
    public static final long DRAWN_SEED_BOUND = 1_000_000_000_000_000L;

    @Option(names = "--device", paramLabel = "DEVICE", description = "auto (the default), cpu, gpu or gpu:N.")
    private Device device = Device.AUTO;

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = Threads.class,
            description = "CPU threads. The default is one for each core.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(
            names = "--seed",
            paramLabel = "N",
            converter = Seed.class,
            description =
                    "The seed of all random choices. If one is needed and none is given, it is drawn and reported.")
    private @Nullable BigInteger givenSeed;

    @Option(names = "--verify", description = "Recompute the run on an independent engine, and compare.")
    private boolean verify;

    @Option(names = "--profile", description = "Report where the time went.")
    private boolean profile;

    @Option(names = "--json", description = "Print one JSON object a line.")
    private boolean json;

    private final long drawnSeed = ThreadLocalRandom.current().nextLong(DRAWN_SEED_BOUND);

    public Device device() {
        return device;
    }

    public int threads() {
        return threads;
    }

    /** The 64 bits of the seed that was given, or else of the one drawn for this run. */
    public long seed() {
        return reportedSeed().longValue();
    }

    /** The seed as it is to be printed, which gives the same run when typed back. */
    public BigInteger reportedSeed() {
        return givenSeed == null ? BigInteger.valueOf(drawnSeed) : givenSeed;
    }

    public boolean hasGivenSeed() {
        return givenSeed != null;
    }

    public boolean verify() {
        return verify;
    }

    public boolean profile() {
        return profile;
    }

    /**
     * Records the JVM's uptime as start-up time. Asking for it is slow, so this does nothing without {@code --profile}.
     */
    public void recordStartup(Profile book) {
        if (profile) {
            book.add(
                    Profile.Phase.STARTUP,
                    Duration.ofMillis(ManagementFactory.getRuntimeMXBean().getUptime()));
        }
    }

    public boolean json() {
        return json;
    }

    /** Reads {@code --threads}. */
    public static final class Threads implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int) Count.parse(text, 1, MAX_THREADS);
        }
    }

    /**
     * Reads {@code --seed} as 64 bits, signed or not, so that seeds that Java or C printed can both be typed as they
     * are.
     */
    public static final class Seed implements ITypeConverter<BigInteger> {
        @Override
        public BigInteger convert(String text) {
            boolean negative = text.startsWith("-");
            BigInteger seed = negative ? Count.parse(text.substring(1)).negate() : Count.parse(text);
            if (seed.bitLength() > (negative ? Long.SIZE - 1 : Long.SIZE)) {
                throw new TypeConversionException("'" + text + "' does not fit in 64 bits");
            }
            return seed;
        }
    }
}
