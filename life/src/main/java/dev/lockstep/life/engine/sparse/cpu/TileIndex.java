package dev.lockstep.life.engine.sparse.cpu;

import static dev.lockstep.life.engine.sparse.cpu.Tile.NEIGHBOURS;
import static dev.lockstep.life.engine.sparse.cpu.Tile.SELF;

import java.util.Arrays;

/**
 * Numbers the tiles that exist, finds them by position, and links each to its neighbours. Several threads may read it at
 * once, but only one may change it.
 */
final class TileIndex {
    /** The number that stands for a tile that does not exist. */
    static final int NONE = 0;

    /** The most tiles whose links fit in one array. */
    static final int MAX_TILES = 150_000_000;

    private long[] columns = new long[16];
    private long[] rows = new long[16];
    private int[] neighbours = new int[NEIGHBOURS * 16];

    /** A hash table of tiles with linear probing, which is at most half full. */
    private int[] slots = new int[32];

    /** The first number in the free list. A free number keeps the next one in its entry of {@link #columns}. */
    private int free = NONE;

    private int size;
    private int end = 1;

    int size() {
        return size;
    }

    /** All tiles' numbers are below this. */
    int end() {
        return end;
    }

    /** How many numbers an array by tile should have room for. */
    int capacity() {
        return columns.length;
    }

    boolean exists(int tile) {
        return neighbour(tile, SELF) != NONE;
    }

    long column(int tile) {
        return columns[tile];
    }

    long row(int tile) {
        return rows[tile];
    }

    int neighbour(int tile, int direction) {
        return neighbours[NEIGHBOURS * tile + direction];
    }

    int find(long column, long row) {
        return slots[slotOf(column, row)];
    }

    /** Adds a tile at a position that has none, and returns its number. */
    int add(long column, long row) {
        int tile = unusedNumber();
        columns[tile] = column;
        rows[tile] = row;
        if (2 * ++size > slots.length) {
            rehash();
        }
        slots[slotOf(column, row)] = tile;
        for (int direction = 0; direction < NEIGHBOURS; direction++) {
            int neighbour = find(column + direction % 3 - 1, row + direction / 3 - 1);
            neighbours[NEIGHBOURS * tile + direction] = neighbour;
            linkBack(neighbour, direction, tile);
        }
        return tile;
    }

    void remove(int tile) {
        for (int direction = 0; direction < NEIGHBOURS; direction++) {
            linkBack(neighbour(tile, direction), direction, NONE);
        }
        int mask = slots.length - 1;
        int gap = slotOf(columns[tile], rows[tile]);
        // Later tiles move into the gap if their search would pass through it.
        for (int slot = (gap + 1) & mask; slots[slot] != NONE; slot = (slot + 1) & mask) {
            int other = slots[slot];
            if (((slot - firstSlot(columns[other], rows[other])) & mask) >= ((slot - gap) & mask)) {
                slots[gap] = other;
                gap = slot;
            }
        }
        slots[gap] = NONE;
        columns[tile] = free;
        free = tile;
        size--;
    }

    private void linkBack(int neighbour, int direction, int tile) {
        if (neighbour != NONE) {
            neighbours[NEIGHBOURS * neighbour + NEIGHBOURS - 1 - direction] = tile;
        }
    }

    private int unusedNumber() {
        if (free != NONE) {
            int tile = free;
            free = (int) columns[tile];
            return tile;
        }
        if (end == capacity()) {
            int capacity = end + end / 2;
            neighbours = Arrays.copyOf(neighbours, Math.multiplyExact(NEIGHBOURS, capacity));
            rows = Arrays.copyOf(rows, capacity);
            columns = Arrays.copyOf(columns, capacity);
        }
        return end++;
    }

    private void rehash() {
        int[] old = slots;
        slots = new int[2 * old.length];
        for (int tile : old) {
            if (tile != NONE) {
                slots[slotOf(columns[tile], rows[tile])] = tile;
            }
        }
    }

    /** The slot that holds the tile at a position, or else the empty slot where it would go. */
    private int slotOf(long column, long row) {
        int slot = firstSlot(column, row);
        for (int tile = slots[slot]; tile != NONE && (columns[tile] != column || rows[tile] != row); ) {
            slot = (slot + 1) & (slots.length - 1);
            tile = slots[slot];
        }
        return slot;
    }

    private int firstSlot(long column, long row) {
        long mixed = column * 0x9E3779B97F4A7C15L + row * 0xC2B2AE3D27D4EB4FL;
        return (int) (((mixed ^ mixed >>> 32) * 0xD6E8FEB86659FD93L) >>> 32) & (slots.length - 1);
    }
}
