package dev.lockstep.life.engine.sparse.cpu;

import static dev.lockstep.life.engine.sparse.cpu.Tile.SELF;
import static dev.lockstep.life.engine.sparse.cpu.Tile.STRIPES;

import dev.lockstep.life.kernel.x86.TileFunction;

/** Steps tiles with a {@link TileFunction}. It collects several batches for each call. */
final class NativeTileStepper implements BatchStepper {
    private static final int STRIPE_BYTES = Tile.HALO * Long.BYTES;

    private final TileMap tileMap;
    private final TileIndex index;
    private final NativeTileCells cells;
    private final Waker waker;
    private final int lanes;
    private final long[] array;

    // For each lane of the batches that wait: its tile, or none if the lane is spare, and the stripes that it steps.
    private final int[] tiles = new int[TileFunction.MAX_TILES];
    private final int[] stripes = new int[TileFunction.MAX_TILES];

    private TileFunction function;
    private int generations;
    private int batches;

    NativeTileStepper(TileMap tileMap, NativeTileCells cells, TileFunction function, Waker waker) {
        this.tileMap = tileMap;
        this.cells = cells;
        this.function = function;
        this.waker = waker;
        index = tileMap.index();
        lanes = function.lanes();
        array = new long[function.arrayLength()];
    }

    /** Starts a pass. The function must have as many lanes and planes as the first. */
    void begin(TileFunction passFunction, int passGenerations) {
        cells.requireOpen();
        function = passFunction;
        generations = passGenerations;
        batches = 0;
    }

    @Override
    public int lanes() {
        return lanes;
    }

    @Override
    public void step(int[] batchTiles, int[] firstStripes, int from, int count, int span) {
        array[function.stripesIndex(batches)] = span;
        for (int lane = 0; lane < lanes; lane++) {
            // A spare lane repeats the last tile.
            int entry = from + Math.min(lane, count - 1);
            int first = firstStripes[entry];
            setAddresses(function.addressIndex(batches, lane), batchTiles[entry], first, first + span);
            tiles[batches * lanes + lane] = lane < count ? batchTiles[entry] : TileIndex.NONE;
            stripes[batches * lanes + lane] = Stripes.range(first, span);
        }
        if (++batches * lanes == TileFunction.MAX_TILES) {
            finish();
        }
    }

    private void setAddresses(int at, int tile, int first, int end) {
        // This is 1 if the halo above comes from the tile above. It avoids a branch that cannot be predicted.
        int above = (first - 1) >>> (Integer.SIZE - 1);
        int below = (STRIPES - 1 - end) >>> (Integer.SIZE - 1);
        setRow(at, tile, SELF - 3 * above, first - 1 + STRIPES * above);
        setRow(at + 3, tile, SELF, first);
        setRow(at + 6, tile, SELF + 3 * below, end - STRIPES * below);
        array[at + TileFunction.RESULT] = cells.ownAddress(tileMap.next(tile)) + (long) first * STRIPE_BYTES;
    }

    private void setRow(int at, int tile, int middle, int stripe) {
        long offset = (long) stripe * STRIPE_BYTES;
        array[at] = address(tile, middle - 1) + offset;
        array[at + 1] = address(tile, middle) + offset;
        array[at + 2] = address(tile, middle + 1) + offset;
    }

    private long address(int tile, int direction) {
        return cells.address(tileMap.current(index.neighbour(tile, direction)));
    }

    @Override
    public void finish() {
        if (batches == 0) {
            return;
        }
        function.step(array, batches, generations);
        for (int batch = 0; batch < batches; batch++) {
            record(batch);
        }
        batches = 0;
    }

    private void record(int batch) {
        for (int lane = 0; lane < lanes && tiles[batch * lanes + lane] != TileIndex.NONE; lane++) {
            int stepped = stripes[batch * lanes + lane];
            long outcome = array[function.outcomeIndex(batch, lane)] << Stripes.first(stepped);
            waker.record(tiles[batch * lanes + lane], stepped, (int) outcome, (int) (outcome >>> Integer.SIZE));
        }
    }
}
