package dev.lockstep.life.census;

import java.util.stream.LongStream;

/**
 * The unit of work of a {@link SoupCounter}: {@code size} consecutive soups of one root, numbered from {@code first}.
 */
public record SoupBatch(String root, SoupSymmetry symmetry, long first, int size) {
    public long end() {
        return first + size;
    }

    public SoupGenerator generator() {
        return new SoupGenerator(root, symmetry);
    }

    public long[] numbers() {
        return LongStream.range(first, end()).toArray();
    }
}
