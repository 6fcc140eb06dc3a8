package dev.lockstep.life.engine.sparse.cpu;

import static dev.lockstep.life.engine.sparse.cpu.Tile.SIDE;
import static dev.lockstep.life.engine.sparse.cpu.Tile.STRIPES;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The tiles that exist, with their cells and their awake stripes.
 *
 * <p>A pass reads every tile's current copy and writes its next one, and then the two change roles. So a pass that is
 * left unfinished has changed nothing. The copies of a tile differ only in stripes that are awake, which the pass writes.
 *
 * <p>During a pass, each thread changes only the tiles that it steps. Tiles are created and dropped between passes.
 */
final class TileMap implements AutoCloseable {
    /** The memory of a tile apart from its cells, with the spare room in the arrays that hold it. */
    private static final int OVERHEAD_BYTES = 160;

    private final TileIndex index = new TileIndex();
    private final GridEdges gridEdges;
    private final int planes;
    private final long[] buffer;
    private TileCells cells;

    /** Which copy of each tile is the current one: 0 or 1. */
    private int parity;

    /** For each copy, the {@linkplain Stripes footprint} of its cells. */
    private int[] occupied = {};

    private @Nullable EdgeWindow[] edgeWindows = {};
    private long edgeWindowBytes;
    private AwakeStripes awake = new AwakeStripes();
    private AwakeStripes awakeNext = new AwakeStripes();

    TileMap(GridEdges gridEdges, int planes) {
        this.gridEdges = gridEdges;
        this.planes = planes;
        buffer = new long[planes * SIDE];
        cells = new HeapTileCells(planes);
        grow();
    }

    int planes() {
        return planes;
    }

    TileIndex index() {
        return index;
    }

    TileCells cells() {
        return cells;
    }

    /** The stripes that this pass steps. */
    AwakeStripes awake() {
        return awake;
    }

    /** The stripes that the pass after this one steps. */
    AwakeStripes awakeNext() {
        return awakeNext;
    }

    /** A mask of the tiles of a {@linkplain AwakeBlocks block} that this pass steps. */
    long awakeTiles(int block) {
        int first = block * AwakeBlocks.TILES;
        return awake.tiles(first, Math.min(AwakeBlocks.TILES, index.end() - first));
    }

    /** The number in {@link #cells} of a tile's current copy. */
    int current(int tile) {
        return 2 * tile + parity;
    }

    int next(int tile) {
        return current(tile) ^ 1;
    }

    /** How a tile's window is filled, or null if the window does not reach past an edge of the grid. */
    @Nullable
    EdgeWindow edgeWindow(int tile) {
        return edgeWindows[tile];
    }

    /** The memory that a tile takes while it is awake. */
    static long bytesWhileAwake(int planes) {
        return OVERHEAD_BYTES + 2 * copyBytes(planes);
    }

    private static long copyBytes(int planes) {
        return (long) Long.BYTES * planes * SIDE;
    }

    long bytes() {
        return (long) index.size() * OVERHEAD_BYTES + cells.allocatedCopies() * copyBytes(planes) + edgeWindowBytes;
    }

    /** The most memory that can be in use after a pass in which up to this many tiles are awake. */
    long bytesAfterPass(long awakeTiles) {
        long copies = Math.min(awakeTiles, 2L * index.size() - cells.allocatedCopies());
        return bytes() + copies * copyBytes(planes);
    }

    /** Returns the tile at a position on the grid, and creates it if need be. */
    int at(long column, long row) {
        int tile = index.find(column, row);
        if (tile == TileIndex.NONE) {
            EdgeWindow edgeWindow = gridEdges.edgeWindow(column, row);
            tile = index.add(column, row);
            if (tile >= edgeWindows.length) {
                grow();
            }
            edgeWindows[tile] = edgeWindow;
            edgeWindowBytes += edgeWindow == null ? 0 : edgeWindow.bytes();
        }
        return tile;
    }

    private void grow() {
        int capacity = index.capacity();
        cells.grow(capacity);
        awake.grow(capacity);
        awakeNext.grow(capacity);
        occupied = Arrays.copyOf(occupied, 2 * capacity);
        edgeWindows = Arrays.copyOf(edgeWindows, capacity);
    }

    /** Returns the current cells of a tile, to be changed and passed to {@link #write}. */
    long[] edit(int tile) {
        return cells.edit(current(tile), buffer);
    }

    /** Replaces the current cells of a tile. All tiles must be woken before the next pass. */
    void write(int tile, long[] edited) {
        cells.write(current(tile), edited);
        occupied[current(tile)] = Stripes.occupied(edited, 0, STRIPES);
    }

    /** Sets a cell's state, and returns its old one. All tiles must be woken before the next pass. */
    int exchange(long x, long y, int state) {
        int tile = at(Math.floorDiv(x, SIDE), Math.floorDiv(y, SIDE));
        long[] edited = edit(tile);
        int column = Math.floorMod(x, SIDE);
        int before = 0;
        for (int plane = 0; plane < planes; plane++) {
            int i = plane * SIDE + Math.floorMod(y, SIDE);
            before |= (int) (edited[i] >>> column & 1) << plane;
            edited[i] = (edited[i] & ~(1L << column)) | (long) (state >> plane & 1) << column;
        }
        write(tile, edited);
        return before;
    }

    /** Records the footprint of the cells in some stripes of a tile's next copy, and returns that of the whole copy. */
    int setNextOccupied(int tile, int stripes, int footprint) {
        int whole = (occupied[next(tile)] & ~(stripes * Stripes.EACH_BYTE)) | footprint;
        occupied[next(tile)] = whole;
        return whole;
    }

    /** The footprint of the cells of both copies of a tile. */
    int occupied(int tile) {
        return occupied[2 * tile] | occupied[2 * tile + 1];
    }

    /** Makes the next copies the current ones. */
    void swapCopies() {
        parity ^= 1;
    }

    /** Makes the stripes that were woken for the next pass those of this one, which must all have been taken. */
    void swapAwake() {
        AwakeStripes taken = awake;
        awake = awakeNext;
        awakeNext = taken;
    }

    /** Shows a visitor the current or the next copy of each tile that has cells in it. */
    void forEach(boolean next, TileOrigin.Visitor visitor) {
        for (int tile = 1; tile < index.end(); tile++) {
            int copy = next ? next(tile) : current(tile);
            if (occupied[copy] != 0) {
                visitor.visit(index.column(tile), index.row(tile), cells.read(copy, buffer));
            }
        }
    }

    /** The number of tiles that have cells or are awake. */
    int tilesInUse() {
        int count = 0;
        for (int tile = 1; tile < index.end(); tile++) {
            count += occupied(tile) != 0 || awake.isAwake(tile) ? 1 : 0;
        }
        return count;
    }

    /** Drops the tiles that are empty and asleep. */
    void dropEmptyTiles() {
        for (int tile = 1; tile < index.end(); tile++) {
            if (occupied(tile) == 0 && index.exists(tile) && !awake.isAwake(tile)) {
                EdgeWindow edgeWindow = edgeWindows[tile];
                edgeWindowBytes -= edgeWindow == null ? 0 : edgeWindow.bytes();
                edgeWindows[tile] = null;
                cells.clear(tile);
                index.remove(tile);
            }
        }
    }

    /** Frees the second copies of the tiles that sleep. */
    void freeSecondCopies() {
        for (int tile = 1; tile < index.end(); tile++) {
            if (!awake.isAwake(tile)) {
                cells.share(tile);
            }
        }
    }

    /** Moves the cells to native memory, unless they are there already. */
    @SuppressWarnings("MustBeClosedChecker") // They are closed with this object.
    void moveToNativeMemory() {
        if (cells instanceof NativeTileCells) {
            return;
        }
        var moved = new NativeTileCells(planes);
        moved.grow(edgeWindows.length);
        for (int copy = 0; copy < 2 * index.end(); copy++) {
            if (occupied[copy] != 0) {
                moved.write(copy, cells.read(copy, buffer));
            }
        }
        cells = moved;
    }

    @Override
    public void close() {
        if (cells instanceof NativeTileCells inNativeMemory) {
            inNativeMemory.close();
        }
    }
}
