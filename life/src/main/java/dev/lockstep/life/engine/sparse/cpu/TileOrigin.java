package dev.lockstep.life.engine.sparse.cpu;

import static dev.lockstep.life.engine.sparse.cpu.SparseTile.SIDE;

import dev.lockstep.life.Box;
import dev.lockstep.life.Soup;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.CellsBuilder;
import dev.lockstep.life.cells.Digest;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.LeafCount;
import dev.lockstep.life.cells.PartialSummary;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.SoupFiller;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.life.raster.HostCanvas;
import dev.lockstep.life.raster.PixelAxis;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import java.math.BigInteger;
import java.util.function.Consumer;

/**
 * The position in the pattern of the top-left cell of tile (0, 0). It converts between the pattern's cells and tiles.
 */
record TileOrigin(BigInteger left, BigInteger top) {
    /**
     * A pattern of up to 2^this cells across keeps its coordinates within a {@code long}, however much it grows in a
     * lifetime.
     */
    private static final int MAX_SIDE_BITS = 60;

    /** Receives the cells of a tile. */
    @FunctionalInterface
    interface Visitor {
        void visit(SparseTile.Position position, long[] cells);
    }

    /** Loads a job's first cells into an empty tile map, and returns the origin that it chose. */
    static TileOrigin load(Job job, TileMap tileMap, long heapLimit) {
        double maxTiles = (double) heapLimit / TileMap.bytesWhileAwake(tileMap.planes());
        if (job.start() instanceof InitialState.Random(Soup soup) && minTiles(soup) > maxTiles) {
            throw job.outOfMemory("sparse", heapLimit);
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
        if (LeafCount.of(cells).total() / 4 > maxTiles) {
            throw job.outOfMemory("sparse", heapLimit);
        }
        Topology grid = job.topology();
        var origin = new TileOrigin(
                grid.width() == 0 ? box.x() : BigInteger.valueOf(grid.left()),
                grid.height() == 0 ? box.y() : BigInteger.valueOf(grid.top()));
        long boxX = box.x().subtract(origin.left).longValueExact();
        long boxY = box.y().subtract(origin.top).longValueExact();
        cells.forEachLeaf(box, (x, y, leaf) -> {
            paint(tileMap, leaf, boxX + x, boxY + y);
            if (tileMap.size() > maxTiles) {
                throw job.outOfMemory("sparse", heapLimit);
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
                paint(tileMap, new SparseTile.Position(column, row), leaf, (int) (x - column * SIDE), (int)
                        (y - row * SIDE));
            }
        }
    }

    /** Adds to one tile the part of a leaf that overlaps it. The leaf's top-left cell is at (x, y) in that tile. */
    private static void paint(TileMap tileMap, SparseTile.Position position, Leaf leaf, int x, int y) {
        SparseTile tile = null;
        for (int plane = 0; plane < leaf.planes(); plane++) {
            for (int row = Math.max(0, y); row < Math.min(SIDE, y + Leaf.SIDE); row++) {
                long word = leaf.word(plane, row - y);
                long bits = (x < 0 ? word >>> -x : word << x) & SparseTile.ALL_COLUMNS;
                if (bits != 0) {
                    tile = tile == null ? tileMap.at(position) : tile;
                    tile.cells[plane * SIDE + row] |= bits;
                }
            }
        }
    }

    /** Builds a quadtree from the tiles that {@code tiles} shows to a visitor. */
    Cells cells(Consumer<Visitor> tiles) {
        var builder = new CellsBuilder();
        tiles.accept((position, cells) -> {
            long x = position.column() * SIDE;
            for (int i = 0; i < cells.length; i++) {
                long west = cells[i] << x;
                if (west != 0) {
                    builder.or(x >> Leaf.LEVEL, position.row() * SIDE + i % SIDE, i / SIDE, west);
                }
            }
            for (int i = 0; i < cells.length; i++) {
                long east = cells[i] >>> 1 >>> ~x;
                if (east != 0) {
                    builder.or((x >> Leaf.LEVEL) + 1, position.row() * SIDE + i % SIDE, i / SIDE, east);
                }
            }
        });
        return builder.build().translate(left, top);
    }

    void draw(Consumer<Visitor> tiles, Canvas canvas) {
        PixelAxis columns = canvas.columns(left);
        PixelAxis rows = canvas.rows(top);
        HostCanvas host = canvas.onHost();
        tiles.accept((position, cells) ->
                host.add(columns, rows, position.column() * SIDE, position.row() * SIDE, cells, SIDE));
        host.finish();
    }

    BigInteger population(Consumer<Visitor> tiles) {
        long[] sum = {0};
        tiles.accept((_, cells) -> {
            for (int y = 0; y < SIDE; y++) {
                long occupied = 0;
                for (int i = y; i < cells.length; i += SIDE) {
                    occupied |= cells[i];
                }
                sum[0] += Long.bitCount(occupied);
            }
        });
        return BigInteger.valueOf(sum[0]);
    }

    /** Computes the summary of {@link #cells} without building the quadtree. */
    Summary summary(Consumer<Visitor> tiles) {
        PartialSummary[] sum = {PartialSummary.EMPTY};
        tiles.accept((position, cells) -> {
            long x = position.column() * SIDE;
            long y = position.row() * SIDE;
            sum[0] = sum[0].plus(PartialSummary.ofRows(cells, SIDE), x, y, Digest.factor(x, y));
        });
        return sum[0].toSummary().translate(left, top);
    }
}
