package dev.lockstep.random;

import dev.lockstep.runtime.cuda.KernelSource;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** A line of {@code known-answers.txt}, which says what its fields mean and where they came from. */
public record KnownAnswer(String generator, long seed, long stream, long calls, List<Long> summary) {
    public static final int LANES = 32;
    public static final int KINDS = 5;
    public static final int ROUNDS = 8;
    public static final int VALUES = ROUNDS * KINDS * LANES;

    public static List<KnownAnswer> of(Generator generator) {
        return KernelSource.read(KnownAnswer.class.getResourceAsStream("known-answers.txt"))
                .lines()
                .filter(line -> line.startsWith(generator + " "))
                .map(KnownAnswer::parse)
                .toList();
    }

    /** Reduces the bits of all the values to the form of {@link #summary}: the first of each kind, and then a digest. */
    public static List<Long> summarize(long[] values) {
        long digest = Arrays.stream(values).reduce(0, (sum, value) -> sum * 0x100000001B3L + value);
        LongStream firsts = LongStream.range(0, KINDS).map(kind -> values[(int) kind * LANES]);
        return LongStream.concat(firsts, LongStream.of(digest)).boxed().toList();
    }

    private static KnownAnswer parse(String line) {
        List<String> fields = List.of(line.split(" "));
        List<Long> numbers = fields.stream()
                .skip(1)
                .map(field -> Long.parseUnsignedLong(field, 16))
                .toList();
        return new KnownAnswer(
                fields.getFirst(), numbers.get(0), numbers.get(1), numbers.get(2), numbers.subList(3, numbers.size()));
    }
}
