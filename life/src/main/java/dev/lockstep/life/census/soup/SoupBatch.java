package dev.lockstep.life.census.soup;

import dev.lockstep.life.analysis.CellSet;
import java.util.List;
import java.util.stream.LongStream;

/** The unit of work of a census: {@link #size} consecutive soups of one root, numbered from {@link #first}. */
public sealed interface SoupBatch {
    String root();

    long first();

    int size();

    CellSet soup(long number);

    default long[] numbers() {
        return LongStream.range(first(), first() + size()).toArray();
    }

    /** Soups that are made from their seeds. */
    record Seeded(String root, long first, int size, SoupLayout layout) implements SoupBatch {
        @Override
        public CellSet soup(long number) {
            return layout.soup(number);
        }
    }

    /** Soups that were read from a stream. */
    record Given(String root, long first, List<CellSet> soups) implements SoupBatch {
        @Override
        public int size() {
            return soups.size();
        }

        @Override
        public CellSet soup(long number) {
            return soups.get((int) (number - first));
        }
    }
}
