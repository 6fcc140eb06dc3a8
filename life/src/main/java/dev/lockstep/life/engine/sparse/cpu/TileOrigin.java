package dev.lockstep.life.engine.sparse.cpu;

import static dev.lockstep.life.engine.sparse.cpu.Tile.SIDE;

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

/** Where the top-left cell of tile (0, 0) lies. It takes cells into tiles, and out of them. */
record TileOrigin(BigInteger left, BigInteger top) {
    /** A pattern this wide, with all that it can grow in a lifetime, keeps its coordinates in a {@code long}. */
    private static final int MAX_SIDE_BITS = 60;

    /** Receives the cells of a tile. */
    @FunctionalInterface
    interface Visitor {
        void visit(Tile.Place place, long[] cells);
    }

    /** Puts a job's first cells into an empty field. */
    static TileOrigin load(Job job, TileMap field, long allowance) {
        double mostTiles = (double) allowance / TileMap.bytesWhileAwake(field.planes());
        if (job.start() instanceof InitialState.Random(Soup soup) && leastTiles(soup) > mostTiles) {
            throw job.outgrown("sparse", allowance);
        }
        Cells cells = SoupFiller.firstCells(job);
        Box box = cells.summary().box().orElse(Box.of(0, 0, 1, 1));
        if (box.width().max(box.height()).bitLength() > MAX_SIDE_BITS) {
            throw new UnavailableException(
                    "the pattern is more than 2^" + MAX_SIDE_BITS + " cells across, which is too wide for tiles",
                    Remedy.USE_HASHLIFE_ENGINE);
        }
        // A shared tree can hold far more tiles than memory does. A tile overlaps at most four leaves.
        if (LeafCount.of(cells).total() / 4 > mostTiles) {
            throw job.outgrown("sparse", allowance);
        }
        Topology grid = job.topology();
        var frame = new TileOrigin(
                grid.width() == 0 ? box.x() : BigInteger.valueOf(grid.left()),
                grid.height() == 0 ? box.y() : BigInteger.valueOf(grid.top()));
        long boxX = box.x().subtract(frame.left).longValueExact();
        long boxY = box.y().subtract(frame.top).longValueExact();
        cells.forEachLeaf(box, (x, y, leaf) -> {
            paint(field, leaf, boxX + x, boxY + y);
            if (field.size() > mostTiles) {
                throw job.outgrown("sparse", allowance);
            }
        });
        return frame;
    }

    private static double leastTiles(Soup soup) {
        return (double) soup.width() * soup.height() * Math.min(1.0 / (SIDE * SIDE), soup.density() / 2);
    }

    private static void paint(TileMap field, Leaf leaf, long x, long y) {
        for (long row = Math.floorDiv(y, SIDE); row * SIDE < y + Leaf.SIDE; row++) {
            for (long column = Math.floorDiv(x, SIDE); column * SIDE < x + Leaf.SIDE; column++) {
                paint(field, new Tile.Place(column, row), leaf, (int) (x - column * SIDE), (int) (y - row * SIDE));
            }
        }
    }

    /** Adds what a leaf, whose top-left cell is at (x, y) in a tile, has in that tile. */
    private static void paint(TileMap field, Tile.Place place, Leaf leaf, int x, int y) {
        Tile tile = null;
        for (int plane = 0; plane < leaf.planes(); plane++) {
            for (int row = Math.max(0, y); row < Math.min(SIDE, y + Leaf.SIDE); row++) {
                long word = leaf.word(plane, row - y);
                long bits = (x < 0 ? word >>> -x : word << x) & Tile.ALL_COLUMNS;
                if (bits != 0) {
                    tile = tile == null ? field.at(place) : tile;
                    tile.cells[plane * SIDE + row] |= bits;
                }
            }
        }
    }

    /** The cells of the tiles that something shows to a visitor. */
    Cells cells(Consumer<Visitor> tiles) {
        var builder = new CellsBuilder();
        tiles.accept((place, cells) -> {
            long x = place.column() * SIDE;
            for (int i = 0; i < cells.length; i++) {
                long west = cells[i] << x;
                if (west != 0) {
                    builder.or(x >> Leaf.LEVEL, place.row() * SIDE + i % SIDE, i / SIDE, west);
                }
            }
            for (int i = 0; i < cells.length; i++) {
                long east = cells[i] >>> 1 >>> ~x;
                if (east != 0) {
                    builder.or((x >> Leaf.LEVEL) + 1, place.row() * SIDE + i % SIDE, i / SIDE, east);
                }
            }
        });
        return builder.build().translate(left, top);
    }

    void draw(Consumer<Visitor> tiles, Canvas canvas) {
        PixelAxis columns = canvas.columns(left);
        PixelAxis rows = canvas.rows(top);
        HostCanvas host = canvas.onHost();
        tiles.accept((place, cells) -> host.add(columns, rows, place.column() * SIDE, place.row() * SIDE, cells, SIDE));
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

    /** As the summary of {@link #cells}, without making them. */
    Summary summary(Consumer<Visitor> tiles) {
        PartialSummary[] sum = {PartialSummary.EMPTY};
        tiles.accept((place, cells) -> {
            long x = place.column() * SIDE;
            long y = place.row() * SIDE;
            sum[0] = sum[0].plus(PartialSummary.ofRows(cells, SIDE), x, y, Digest.factor(x, y));
        });
        return sum[0].summary().translate(left, top);
    }
}
