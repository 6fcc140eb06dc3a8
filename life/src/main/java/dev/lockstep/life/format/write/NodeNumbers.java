package dev.lockstep.life.format.write;

import java.util.Arrays;

/**
 * A hash table from a macrocell node's content to the number that it was written with, so that equal nodes are written
 * once. When the table reaches its maximum size it is cleared. Writing a node twice does no harm, and this bounds the
 * memory for a soup, in which nothing recurs.
 */
final class NodeNumbers {
    /** A slot has two words of content, and a third with the level and the number, which is 0 if the slot is free. */
    private static final int WORDS = 3;

    /** The table never takes more than a sixteenth of the heap. */
    private static final long MAX_SLOTS =
            Math.min(1 << 22, Long.highestOneBit(Runtime.getRuntime().maxMemory() / 16 / (WORDS * Long.BYTES)));

    private long[] table = new long[WORDS << 8];
    private int used;

    /** Returns the number of an equal node if there is one. Otherwise it records {@code fresh} and returns that. */
    int intern(int level, long first, long second, int fresh) {
        int at = find(level, first, second);
        if (table[at + 2] != 0) {
            return (int) table[at + 2];
        }
        table[at] = first;
        table[at + 1] = second;
        table[at + 2] = (long) level << Integer.SIZE | fresh;
        if (2 * ++used > table.length / WORDS) {
            makeRoom();
        }
        return fresh;
    }

    private int find(int level, long first, long second) {
        long golden = 0x9E3779B97F4A7C15L;
        long mixed = (first + level) * golden;
        mixed = (mixed ^ (mixed >>> Integer.SIZE) ^ second) * golden;
        int mask = table.length / WORDS - 1;
        for (int slot = (int) (mixed >>> Long.numberOfLeadingZeros(mask)); ; slot = (slot + 1) & mask) {
            int at = WORDS * slot;
            long entry = table[at + 2];
            if (entry == 0 || (entry >>> Integer.SIZE == level && table[at] == first && table[at + 1] == second)) {
                return at;
            }
        }
    }

    private void makeRoom() {
        long[] old = table;
        if (old.length >= WORDS * MAX_SLOTS) {
            Arrays.fill(old, 0);
            used = 0;
            return;
        }
        table = new long[2 * old.length];
        for (int at = 0; at < old.length; at += WORDS) {
            if (old[at + 2] != 0) {
                System.arraycopy(
                        old, at, table, find((int) (old[at + 2] >>> Integer.SIZE), old[at], old[at + 1]), WORDS);
            }
        }
    }
}
