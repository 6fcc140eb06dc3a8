package dev.lockstep.life.engine.sparse.cpu;

import static dev.lockstep.life.engine.sparse.cpu.Tile.SIDE;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.CellsBuilder;
import dev.lockstep.life.cells.Digest;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.PartialSummary;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.life.raster.DrawingPass;
import dev.lockstep.life.raster.HostCanvas;
import dev.lockstep.life.raster.PixelAxis;
import java.math.BigInteger;
import java.util.function.Consumer;

/**
 * The position in the pattern of the top-left cell of tile (0, 0). It converts between the pattern's cells and tiles.
 */
record TileOrigin(BigInteger left, BigInteger top) {
    /** Receives the cells of a tile. */
    @FunctionalInterface
    interface Visitor {
        void visit(long column, long row, long[] cells);
    }

    /** Builds a quadtree from the tiles that {@code tiles} shows to a visitor. */
    Cells cells(Consumer<Visitor> tiles) {
        var builder = new CellsBuilder();
        tiles.accept((column, row, cells) -> {
            long x = column * SIDE;
            for (int i = 0; i < cells.length; i++) {
                long west = cells[i] << x;
                if (west != 0) {
                    builder.or(x >> Leaf.LEVEL, row * SIDE + i % SIDE, i / SIDE, west);
                }
            }
            for (int i = 0; i < cells.length; i++) {
                long east = cells[i] >>> 1 >>> ~x;
                if (east != 0) {
                    builder.or((x >> Leaf.LEVEL) + 1, row * SIDE + i % SIDE, i / SIDE, east);
                }
            }
        });
        return builder.build().translate(left, top);
    }

    void draw(Consumer<Visitor> tiles, Canvas canvas) {
        PixelAxis columns = canvas.columns(left);
        PixelAxis rows = canvas.rows(top);
        HostCanvas host = canvas.onHost();
        for (DrawingPass pass : canvas.passes()) {
            tiles.accept((column, row, cells) -> {
                long x = column * SIDE;
                long y = row * SIDE;
                if (columns.meets(x, SIDE) && rows.meets(y, SIDE)) {
                    host.add(columns, rows, x, y, pass.counted().select(cells, SIDE), SIDE);
                }
            });
            host.finish(pass);
        }
    }

    BigInteger population(Consumer<Visitor> tiles) {
        long[] sum = {0};
        tiles.accept((_, _, cells) -> {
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
        tiles.accept((column, row, cells) -> {
            long x = column * SIDE;
            long y = row * SIDE;
            sum[0] = sum[0].plus(PartialSummary.ofRows(cells, SIDE), x, y, Digest.factor(x, y));
        });
        return sum[0].toSummary().translate(left, top);
    }
}
