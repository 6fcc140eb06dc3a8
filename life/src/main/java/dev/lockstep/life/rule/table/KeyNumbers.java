package dev.lockstep.life.rule.table;

import java.util.Arrays;

/** Numbers distinct {@code long} keys from 0, in the order in which they first come. */
final class KeyNumbers {
    private long[] keys = new long[8];

    /** An open-addressed index, which holds a key's number plus one, or 0 where it is free. */
    private int[] index = new int[2 * keys.length];

    private int size;

    int size() {
        return size;
    }

    long key(int number) {
        return keys[number];
    }

    int numberOf(long key) {
        int slot = find(key);
        if (index[slot] != 0) {
            return index[slot] - 1;
        }
        keys[size] = key;
        index[slot] = ++size;
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, 2 * size);
            index = new int[2 * keys.length];
            for (int number = 0; number < size; number++) {
                index[find(keys[number])] = number + 1;
            }
        }
        return size - 1;
    }

    private int find(long key) {
        int mask = index.length - 1;
        int slot = (int) (((key ^ key >>> 29) * 0x9E3779B97F4A7C15L) >>> 36) & mask;
        while (index[slot] != 0 && keys[index[slot] - 1] != key) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
