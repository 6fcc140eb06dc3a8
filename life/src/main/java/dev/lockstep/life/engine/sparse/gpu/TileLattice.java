package dev.lockstep.life.engine.sparse.gpu;

import dev.lockstep.life.Box;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import java.math.BigInteger;

/**
 * Where the GPU's tiles lie in the pattern's coordinates. Their columns and rows are unsigned 32-bit numbers. Along a
 * bounded axis they count from the grid's edge. Along an unbounded one, the pattern starts in the middle of their
 * range.
 *
 * @param left the x coordinate of the first cell of tile (0, 0)
 * @param top its y coordinate
 */
record TileLattice(TileShape shape, Topology grid, BigInteger left, BigInteger top) {
    /**
     * Along an unbounded axis only the tiles from 1 to this can hold cells, since their neighbours need numbers too.
     */
    static final long MAX_TILES_ACROSS = (1L << Integer.SIZE) - 3;

    /**
     * Chooses the lattice for a job's first cells, aligned with their quadtree or soup where the grid allows.
     *
     * @throws UnavailableException if the pattern is too wide
     */
    static TileLattice of(Job job, TileShape shape) {
        return switch (job.start()) {
            case InitialState.Given(Cells cells) ->
                around(cells.summary().box().orElse(Box.of(0, 0, 1, 1)), cells.x(), cells.y(), shape, job.topology());
            case InitialState.Random random -> {
                Box box = Box.of(
                        random.left(),
                        random.top(),
                        random.soup().width(),
                        random.soup().height());
                yield around(box, box.x(), box.y(), shape, job.topology());
            }
        };
    }

    private static TileLattice around(Box box, BigInteger cornerX, BigInteger cornerY, TileShape shape, Topology grid) {
        return new TileLattice(
                shape,
                grid,
                grid.width() > 0 ? BigInteger.valueOf(grid.left()) : origin(box.x(), box.width(), cornerX, shape),
                grid.height() > 0 ? BigInteger.valueOf(grid.top()) : origin(box.y(), box.height(), cornerY, shape));
    }

    private static BigInteger origin(BigInteger start, BigInteger length, BigInteger corner, TileShape shape) {
        BigInteger skipped = start.subtract(corner).mod(BigInteger.valueOf(shape.side()));
        BigInteger last = skipped.add(length).subtract(BigInteger.ONE).shiftRight(shape.level());
        if (last.compareTo(BigInteger.valueOf(MAX_TILES_ACROSS)) >= 0) {
            throw tooWide("the pattern is too wide", shape);
        }
        long first = 1 + (MAX_TILES_ACROSS - 1 - last.longValue()) / 2;
        return start.subtract(skipped).subtract(BigInteger.valueOf(first << shape.level()));
    }

    static UnavailableException tooWide(String what, TileShape shape) {
        return new UnavailableException(
                what + " for sparse tiles on a GPU, which span 2^" + (Integer.SIZE + shape.level()) + " cells",
                Remedy.USE_HASHLIFE_ENGINE);
    }

    /** The level of a node that covers all tiles. */
    int level() {
        return Integer.SIZE + shape.level();
    }

    /** A kernel argument that is 1 if the edges of the grid are joined, and else 0. */
    int joined() {
        return grid.kind() == Topology.Kind.TORUS ? 1 : 0;
    }

    /** The soup's first column, counted from the lattice's. */
    long leftOf(InitialState.Random soup) {
        return BigInteger.valueOf(soup.left()).subtract(left).longValueExact();
    }

    long topOf(InitialState.Random soup) {
        return BigInteger.valueOf(soup.top()).subtract(top).longValueExact();
    }

    long tilesAcross(InitialState.Random soup) {
        return tilesOver(leftOf(soup), soup.soup().width());
    }

    long tiles(InitialState.Random soup) {
        return tilesAcross(soup) * tilesOver(topOf(soup), soup.soup().height());
    }

    private long tilesOver(long start, int length) {
        return Math.ceilDiv(start % shape.side() + length, shape.side());
    }
}
