package dev.lockstep.life.census;

import java.util.stream.LongStream;

/** The soups of a root with the numbers from {@code first} to just before {@link #end}. */
public record Batch(String root, SoupSymmetry symmetry, long first, int size) {
    public long end() {
        return first + size;
    }

    public SoupMaker maker() {
        return new SoupMaker(root, symmetry);
    }

    public long[] numbers() {
        return LongStream.range(first, end()).toArray();
    }
}
