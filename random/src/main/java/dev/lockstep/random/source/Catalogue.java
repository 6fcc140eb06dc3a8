package dev.lockstep.random.source;

import static java.util.stream.Collectors.joining;

import dev.lockstep.random.warp.WarpParameters;
import dev.lockstep.runtime.cuda.KernelSource;
import java.util.List;
import java.util.Locale;

/** The named generators, which {@code catalogue.txt} lists. The tests prove their periods, so that a run need not. */
public final class Catalogue {
    public static final String DEFAULT = "warp1024";

    /** A generator, and how it did in the statistical tests. */
    public record Entry(Algorithm algorithm, String tests) {}

    private static final List<Entry> ENTRIES = KernelSource.read(Catalogue.class.getResourceAsStream("catalogue.txt"))
            .lines()
            .filter(line -> !line.startsWith("#"))
            .map(Catalogue::entry)
            .toList();

    private Catalogue() {}

    public static List<Entry> entries() {
        return ENTRIES;
    }

    /** Finds an algorithm by its name or parameter set, as {@link dev.lockstep.random.Generator#of} describes. */
    public static Algorithm find(String nameOrSet) {
        String text = nameOrSet.strip().toLowerCase(Locale.ROOT);
        if (text.startsWith(WarpParameters.PREFIX)) {
            return proved(WarpParameters.parse(text));
        }
        return ENTRIES.stream()
                .map(Entry::algorithm)
                .filter(algorithm -> algorithm.name().equals(text))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no generator '" + nameOrSet + "': use "
                        + ENTRIES.stream().map(each -> each.algorithm().name()).collect(joining(", "))
                        + ", or a parameter set"));
    }

    private static Algorithm proved(WarpParameters set) {
        if (!set.hasFullPeriod()) {
            throw new IllegalArgumentException(
                    "the parameter set does not have the full period 2^" + set.stateBits() + "-1");
        }
        return new Algorithm.Warp(set.toString(), set);
    }

    private static Entry entry(String line) {
        String[] fields = line.split("\t", -1);
        Algorithm algorithm = switch (fields[0]) {
            case "mwc160" -> new Algorithm.Mwc();
            case "philox" -> new Algorithm.Philox();
            default -> new Algorithm.Warp(fields[0], WarpParameters.parse(fields[2]));
        };
        return new Entry(algorithm, fields[1]);
    }
}
