package dev.lockstep.life.census;

import java.util.stream.LongStream;

/** The soups of a root with the numbers from {@code first} to just before {@link #end}. */
public record BatchRange(String root, SoupSymmetry symmetry, long first, int size) {
    public long end() {
        return first + size;
    }

    public SoupGenerator maker() {
        return new SoupGenerator(root, symmetry);
    }

    public long[] numbers() {
        return LongStream.range(first, end()).toArray();
    }
}
