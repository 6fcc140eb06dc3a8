package dev.lockstep.life.format.write;

import dev.lockstep.life.cells.Blocks;
import dev.lockstep.life.cells.Leaf;
import java.util.Arrays;

/**
 * Brings the slots that writing a two-state leaf will need into the processor's cache. The file's order makes the
 * writer look up one node after another, and in a large table each look-up waits for memory. This goes through the leaf
 * a level at a time, so that the waits of one level overlap. It changes nothing.
 */
final class LeafPrefetcher {
    /** The number of a square that the table does not hold. No square above it can be in the table either. */
    private static final int UNKNOWN = -1;

    private final NodeNumbers table;

    /** The number of each square of the current level, at the index of its top-left block. */
    private final int[] numbers = new int[Blocks.COUNT];

    // These list the squares of the current level that are to be looked up.
    private final int[] indexes = new int[Blocks.COUNT];
    private final long[] firsts = new long[Blocks.COUNT];
    private final long[] seconds = new long[Blocks.COUNT];
    private int count;

    LeafPrefetcher(NodeNumbers table) {
        this.table = table;
    }

    void prefetch(Leaf leaf) {
        Arrays.fill(numbers, 0);
        long squares = leaf.occupiedBlocks();
        for (long rest = squares; rest != 0; rest &= rest - 1) {
            int index = Long.numberOfTrailingZeros(rest);
            list(index, leaf.block(0, index), 0);
        }
        lookUp(Blocks.LEVEL);
        for (int level = Blocks.LEVEL + 1; level <= Leaf.LEVEL; level++) {
            int east = 1 << (level - 1 - Blocks.LEVEL);
            int south = east * Blocks.SIDE;
            long quarters = squares;
            squares = 0;
            for (long rest = quarters; rest != 0; rest &= rest - 1) {
                squares |= 1L << (Long.numberOfTrailingZeros(rest) & ~(east | south));
            }
            for (long rest = squares; rest != 0; rest &= rest - 1) {
                int index = Long.numberOfTrailingZeros(rest);
                long first = NodeNumbers.pair(numbers[index], numbers[index + east]);
                long second = NodeNumbers.pair(numbers[index + south], numbers[index + south + east]);
                numbers[index] = UNKNOWN;
                if ((first | second) >= 0) {
                    list(index, first, second);
                }
            }
            lookUp(level);
        }
    }

    private void list(int index, long first, long second) {
        indexes[count] = index;
        firsts[count] = first;
        seconds[count++] = second;
    }

    private void lookUp(int level) {
        table.prefetch(level, firsts, seconds, count);
        for (int i = 0; i < count; i++) {
            int number = table.find(level, firsts[i], seconds[i]);
            numbers[indexes[i]] = number == 0 ? UNKNOWN : number;
        }
        count = 0;
    }
}
