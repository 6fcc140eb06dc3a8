package dev.lockstep.runtime;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Picks the fixed samples of long sweeps. A sample is every nth case, from a start that is seeded by the sweep's name. */
public final class Sweeps {
    /** Whether sweeps run all their cases, as they do under {@code ./check --full}. */
    public static final boolean FULL = Boolean.getBoolean("lockstep.full");

    private Sweeps() {}

    /** Returns one case in every {@code oneIn}, or all of them in a full run. */
    public static <T> List<T> sample(String name, List<T> cases, int oneIn) {
        return IntStream.range(0, cases.size())
                .filter(index -> includes(name, index, oneIn))
                .mapToObj(cases::get)
                .toList();
    }

    static boolean includes(String name, int index, int oneIn) {
        return FULL || index % oneIn == new Random(name.hashCode()).nextInt(oneIn);
    }
}
