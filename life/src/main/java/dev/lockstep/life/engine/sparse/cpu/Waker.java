package dev.lockstep.life.engine.sparse.cpu;

import static dev.lockstep.life.engine.sparse.cpu.Stripes.EACH_BYTE;
import static dev.lockstep.life.engine.sparse.cpu.Tile.STRIPES;

import java.util.Arrays;

/**
 * Wakes, for the next pass, the stripes near the changes that one thread has made. It notes the {@linkplain AwakeBlocks
 * blocks} that it has woken tiles in, and the tiles that must be created first.
 */
final class Waker {
    private static final int MISSING_FIELDS = 3;

    private final TileMap tileMap;
    private final TileIndex index;

    /**
     * Whether tiles with cells must stay awake. They must if passes start in alternating phases, because a pass that
     * changes nothing then says nothing about the next.
     */
    private final boolean neverSleeps;

    /** A bit for each block. */
    private long[] blocks = {};

    /** The column, the row and the stripes to wake, for each tile that does not exist yet. */
    private long[] missing = new long[16 * MISSING_FIELDS];

    private int missingEnd;
    private int recordedTiles;

    Waker(TileMap tileMap, boolean neverSleeps) {
        this.tileMap = tileMap;
        this.neverSleeps = neverSleeps;
        index = tileMap.index();
    }

    /** Makes room for all tiles that exist. */
    void prepare() {
        int words = AwakeBlocks.words(index.capacity());
        if (blocks.length < words) {
            // The spare words keep the bits of different threads in different cache lines.
            blocks = Arrays.copyOf(blocks, words + 2 * Long.BYTES);
        }
    }

    /** Records what a pass has made of some stripes of a tile, as the footprints of its changes and of its cells. */
    void record(int tile, int stripes, int changed, int occupied) {
        recordedTiles++;
        int allOccupied = tileMap.setNextOccupied(tile, stripes, occupied);
        wakeAround(tile, neverSleeps ? changed | allOccupied : changed);
    }

    /** How many tiles it has recorded in this pass. */
    int recordedTiles() {
        return recordedTiles;
    }

    /** Wakes the stripes that are within the halo of a footprint. */
    void wakeAround(int tile, int footprint) {
        EdgeWindow edgeWindow = tileMap.edgeWindow(tile);
        if (edgeWindow == null) {
            wakeNeighbours(tile, footprint);
        } else if (footprint != 0) {
            wakeSources(edgeWindow);
        }
    }

    private void wakeNeighbours(int tile, int footprint) {
        // The three bytes stand for the western, middle and eastern column of neighbours. In each, bit 0 is the last
        // stripe
        // of the upper tile, bits 1 to 6 are the stripes of the middle one, and bit 7 is the first stripe of the lower
        // one.
        int near = footprint | footprint << 1 | footprint << 2;
        int beside = near >> 1 & Stripes.ALL * EACH_BYTE;
        int anyBeside = (beside + Stripes.ALL * EACH_BYTE) >> STRIPES & EACH_BYTE;
        // Here bits 0, 1 and 2 of a byte say whether the upper, middle and lower tile have a stripe to wake. A loop
        // over
        // these bits mispredicts one branch, where nine tests would mispredict several.
        int toWake = (near & EACH_BYTE) | anyBeside << 1 | (near >> (STRIPES + 1) & EACH_BYTE) << 2;
        AwakeStripes awake = tileMap.awakeNext();
        for (; toWake != 0; toWake &= toWake - 1) {
            int bit = Integer.numberOfTrailingZeros(toWake);
            int column = bit >> 3;
            int row = bit & 7;
            int stripesByRow = 1 << (STRIPES - 1) | (beside >> (bit - row) & Stripes.ALL) << 8 | 1 << 16;
            int stripes = stripesByRow >> (row * Byte.SIZE) & Stripes.ALL;
            int neighbour = index.neighbour(tile, 3 * row + column);
            if (neighbour == TileIndex.NONE) {
                addMissing(index.column(tile) + column - 1, index.row(tile) + row - 1, stripes);
            } else {
                awake.addFromNeighbour(neighbour, 3 * row + column, stripes);
                noteBlock(neighbour);
            }
        }
    }

    private void wakeSources(EdgeWindow edgeWindow) {
        for (Tile.Position source : edgeWindow.sources()) {
            int tile = index.find(source.column(), source.row());
            if (tile == TileIndex.NONE) {
                addMissing(source.column(), source.row(), Stripes.ALL);
            } else {
                tileMap.awakeNext().add(tile, Stripes.ALL);
                noteBlock(tile);
            }
        }
    }

    private void noteBlock(int tile) {
        int block = tile >> AwakeBlocks.TILE_BITS;
        blocks[block >> 6] |= 1L << block;
    }

    private void addMissing(long column, long row, int stripes) {
        if (missingEnd == missing.length) {
            missing = Arrays.copyOf(missing, 2 * missingEnd);
        }
        missing[missingEnd++] = column;
        missing[missingEnd++] = row;
        missing[missingEnd++] = stripes;
    }

    /** Creates and wakes the tiles that were missing. No other thread may be using the map. */
    void createMissing() {
        for (int i = 0; i < missingEnd; i += MISSING_FIELDS) {
            int tile = tileMap.at(missing[i], missing[i + 1]);
            tileMap.awakeNext().add(tile, (int) missing[i + 2]);
            prepare();
            noteBlock(tile);
        }
        missingEnd = 0;
        recordedTiles = 0;
    }

    /** Returns 64 of the bits for blocks, and clears them. */
    long takeBlocks(int word) {
        long bits = word < blocks.length ? blocks[word] : 0;
        if (bits != 0) {
            blocks[word] = 0;
        }
        return bits;
    }

    /** Forgets what it has noted. */
    void clear() {
        Arrays.fill(blocks, 0);
        missingEnd = 0;
        recordedTiles = 0;
    }
}
