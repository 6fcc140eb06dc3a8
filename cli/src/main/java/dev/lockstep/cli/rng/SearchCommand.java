package dev.lockstep.cli.rng;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.Json;
import dev.lockstep.cli.console.UsageException;
import dev.lockstep.cli.options.Count;
import dev.lockstep.cli.options.RunOptions;
import dev.lockstep.random.GeneratorSearch;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** Finds parameter sets for the warp generator. */
@Command(
        name = "search",
        description = "Find parameter sets, prove their full period, and list them best first.",
        footer = {
            "",
            "A set can be given to --generator. Test it with TestU01 before you rely on it.",
            "",
            "Example:",
            "  lockstep rng search --state-bits 1024 --seed 1"
        })
final class SearchCommand implements Runnable {
    private static final int MAX_COUNT = 10_000;

    private final Console console;

    @Option(
            names = "--state-bits",
            required = true,
            paramLabel = "N",
            converter = Count.class,
            description = "1024, 2048 or 4096.")
    private BigInteger stateBits = BigInteger.ZERO;

    @Option(
            names = "--count",
            paramLabel = "N",
            converter = SetCount.class,
            description = "How many sets to find and rank. The default is 4.")
    private int count = 4;

    @Option(
            names = "--seed",
            paramLabel = "N",
            converter = RunOptions.Seed.class,
            description = "The seed of the candidates. If none is given, one is drawn and reported.")
    private BigInteger seed = BigInteger.valueOf(ThreadLocalRandom.current().nextLong(RunOptions.DRAWN_SEED_BOUND));

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = RunOptions.Threads.class,
            description = "CPU threads. The default is one for each core.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--json", description = "Print one JSON object a line.")
    private boolean json;

    SearchCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        if (stateBits.bitLength() >= Integer.SIZE || !GeneratorSearch.STATE_BITS.contains(stateBits.intValue())) {
            throw new UsageException("--state-bits must be 1024, 2048 or 4096");
        }
        String period = "2^" + stateBits + "-1";
        List<GeneratorSearch.Result> ranked;
        try (var progress = console.progress("searching")) {
            ranked = GeneratorSearch.find(stateBits.intValue(), seed.longValue(), count, threads, progress);
        }
        if (ranked.size() < count) {
            console.warn("stopped after " + ranked.size() + " of " + count + " sets");
        }
        if (!json) {
            console.println("seed " + seed + "; every set has the period " + period);
            console.println("rank  candidate  diffusion  weight  parameters");
        }
        for (int rank = 1; rank <= ranked.size(); rank++) {
            print(rank, ranked.get(rank - 1), period);
        }
    }

    private void print(int rank, GeneratorSearch.Result found, String period) {
        if (json) {
            console.println(new Json()
                    .put("rank", rank)
                    .put("seed", seed)
                    .put("candidate", found.candidate())
                    .put("state_bits", stateBits)
                    .put("period", period)
                    .put("diffusion", found.diffusion())
                    .put("weight", found.weight())
                    .put("parameters", found.parameters()));
        } else {
            String figures =
                    String.format(Locale.ROOT, "%9d  %9.2f  %6d", found.candidate(), found.diffusion(), found.weight());
            console.println(String.format(Locale.ROOT, "%4d  %s  %s", rank, figures, found.parameters()));
        }
    }

    static final class SetCount implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int) Count.parse(text, 1, MAX_COUNT);
        }
    }
}
