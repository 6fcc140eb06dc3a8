package dev.lockstep.bench.patterns;

import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user has chosen for a {@link PatternBenchmark}.
 *
 * @param contenders the columns, or none for all but {@link Contender#SPARSE}
 * @param generations the length of every run, or null for a length that suits each pattern
 * @param limitSeconds how long each process may take, including its start and loading the pattern
 * @param baseline the launcher of another installation of Lockstep
 */
public record PatternSettings(
        List<Contender> contenders,
        @Nullable BigInteger generations,
        int limitSeconds,
        @Nullable Path baseline) {
    public static final PatternSettings DEFAULT = new PatternSettings(List.of(), null, 60, null);
}
