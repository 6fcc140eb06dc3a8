package dev.lockstep.life.engine.sparse.cpu;

import static dev.lockstep.life.engine.sparse.cpu.Tile.SIDE;

import dev.lockstep.life.Box;
import dev.lockstep.life.Soup;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.LeafCount;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.SoupFiller;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import java.math.BigInteger;

/** Cuts a job's first cells into tiles. */
final class TileLoader {
    /**
     * A pattern of up to 2^this cells across keeps its coordinates within a {@code long}, however much it grows in a
     * lifetime.
     */
    private static final int MAX_SIDE_BITS = 60;

    /** A job with no planned length is taken to run this long. */
    private static final int MIN_EXPECTED_GENERATIONS = 128;

    private TileLoader() {}

    /** Loads a job's first cells into an empty tile map, and returns the origin that it chose. */
    static TileOrigin load(Job job, TileMap tileMap, WindowKernels kernels, long memoryLimit) {
        double maxTiles = (double) memoryLimit / TileMap.bytesWhileAwake(tileMap.planes());
        if (job.start() instanceof InitialState.Random(Soup soup) && minTiles(soup) > maxTiles) {
            throw job.outOfMemory("sparse", memoryLimit);
        }
        Cells cells = SoupFiller.firstCells(job);
        Box box = cells.summary().box().orElse(Box.of(0, 0, 1, 1));
        if (box.width().max(box.height()).bitLength() > MAX_SIDE_BITS) {
            throw new UnavailableException(
                    "the pattern is more than 2^" + MAX_SIDE_BITS + " cells across, which is too wide for tiles",
                    Remedy.USE_HASHLIFE_ENGINE);
        }
        // A tree with shared nodes can hold far more tiles than memory does, so count first. A tile overlaps at most
        // four leaves.
        double leaves = LeafCount.of(cells).total();
        if (leaves / 4 > maxTiles) {
            throw job.outOfMemory("sparse", memoryLimit);
        }
        // Cells that machine code will step go straight to native memory.
        kernels.expect(leaves * Math.max(job.budget().generations(), MIN_EXPECTED_GENERATIONS));
        if (kernels.machineCode().isPresent()) {
            tileMap.moveToNativeMemory();
        }
        Topology grid = job.topology();
        var origin = new TileOrigin(
                grid.width() == 0 ? box.x() : BigInteger.valueOf(grid.left()),
                grid.height() == 0 ? box.y() : BigInteger.valueOf(grid.top()));
        long boxX = box.x().subtract(origin.left()).longValueExact();
        long boxY = box.y().subtract(origin.top()).longValueExact();
        cells.forEachLeaf(box, (x, y, leaf) -> {
            paint(tileMap, leaf, boxX + x, boxY + y);
            if (tileMap.index().size() > maxTiles) {
                throw job.outOfMemory("sparse", memoryLimit);
            }
        });
        return origin;
    }

    private static double minTiles(Soup soup) {
        return (double) soup.width() * soup.height() * Math.min(1.0 / (SIDE * SIDE), soup.density() / 2);
    }

    private static void paint(TileMap tileMap, Leaf leaf, long x, long y) {
        for (long row = Math.floorDiv(y, SIDE); row * SIDE < y + Leaf.SIDE; row++) {
            for (long column = Math.floorDiv(x, SIDE); column * SIDE < x + Leaf.SIDE; column++) {
                paint(tileMap, column, row, leaf, (int) (x - column * SIDE), (int) (y - row * SIDE));
            }
        }
    }

    /** Adds to one tile the part of a leaf that overlaps it. The leaf's top-left cell is at (x, y) in that tile. */
    private static void paint(TileMap tileMap, long column, long row, Leaf leaf, int x, int y) {
        int tile = TileIndex.NONE;
        long[] cells = null;
        for (int plane = 0; plane < leaf.planes(); plane++) {
            for (int i = Math.max(0, y); i < Math.min(SIDE, y + Leaf.SIDE); i++) {
                long word = leaf.word(plane, i - y);
                long bits = (x < 0 ? word >>> -x : word << x) & Tile.ALL_COLUMNS;
                if (bits != 0) {
                    if (cells == null) {
                        tile = tileMap.at(column, row);
                        cells = tileMap.edit(tile);
                    }
                    cells[plane * SIDE + i] |= bits;
                }
            }
        }
        if (cells != null) {
            tileMap.write(tile, cells);
        }
    }
}
