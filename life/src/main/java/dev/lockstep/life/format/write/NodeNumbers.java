package dev.lockstep.life.format.write;

import java.util.Arrays;

/**
 * Remembers the numbers of the macrocell nodes written so far, by their content. At its largest size it starts afresh:
 * a node that is written twice does no harm, and a soup, in which nothing recurs, then needs no more memory than this.
 */
final class NodeNumbers {
    /** Two words of content, then the level and the number. A free slot's third word is 0. */
    private static final int WORDS = 3;

    /** A small heap gives it no more than a sixteenth. */
    private static final long MAX_SLOTS =
            Math.min(1 << 22, Long.highestOneBit(Runtime.getRuntime().maxMemory() / 16 / (WORDS * Long.BYTES)));

    private long[] table = new long[WORDS << 8];
    private int used;

    /** The number of an equal node, or else {@code fresh}, which is then remembered. */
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
