package dev.lockstep.life.engine.sparse.cpu;

import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.life.kernel.x86.TileFunction;
import dev.lockstep.runtime.Monitor;
import org.jspecify.annotations.Nullable;

/** One thread's part of a pass. It takes blocks of tiles, and steps their awake stripes. */
final class PassWorker {
    private final TileMap tileMap;
    private final Waker waker;
    private final WindowTileStepper windows;
    private final BatchSorter toWindows;
    private @Nullable NativeTileStepper machineCode;

    /** Where the tiles go whose windows are wholly on the grid. */
    private BatchSorter innerTiles;

    PassWorker(TileMap tileMap, WindowKernels kernels, Waker waker) {
        this.tileMap = tileMap;
        this.waker = waker;
        windows = new WindowTileStepper(tileMap, kernels, waker);
        toWindows = new BatchSorter(windows);
        innerTiles = toWindows;
    }

    /**
     * Steps blocks until none is left. Returns false if it was cancelled first. Every block that it took is finished.
     *
     * @param function the pass's machine code, if the cells are in native memory
     */
    boolean run(
            AwakeBlocks blocks,
            int ownShare,
            @Nullable TileFunction function,
            int generations,
            int phase,
            Monitor monitor) {
        begin(function, generations, phase);
        int emptyShares = 0;
        while (emptyShares < blocks.shares() && !monitor.cancelled()) {
            int block = blocks.take((ownShare + emptyShares) % blocks.shares());
            if (block < 0) {
                emptyShares++;
            } else {
                step(block);
            }
        }
        toWindows.finish();
        innerTiles.finish();
        return emptyShares == blocks.shares();
    }

    private void begin(@Nullable TileFunction function, int generations, int phase) {
        waker.prepare();
        windows.begin(generations, phase);
        if (function != null && tileMap.cells() instanceof NativeTileCells cells) {
            if (machineCode == null) {
                machineCode = new NativeTileStepper(tileMap, cells, function, waker);
                innerTiles = new BatchSorter(machineCode);
            }
            machineCode.begin(function, generations);
        }
        toWindows.clear();
        innerTiles.clear();
    }

    private void step(int block) {
        for (long tiles = tileMap.awakeTiles(block); tiles != 0; tiles &= tiles - 1) {
            int tile = block * AwakeBlocks.TILES + Long.numberOfTrailingZeros(tiles);
            int stripes = tileMap.awake().take(tile);
            if (tileMap.edgeWindow(tile) == null) {
                innerTiles.add(tile, stripes);
            } else {
                toWindows.add(tile, Stripes.ALL);
            }
        }
    }
}
