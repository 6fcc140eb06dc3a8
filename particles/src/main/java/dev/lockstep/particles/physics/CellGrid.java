package dev.lockstep.particles.physics;

import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.Vec;
import java.util.ArrayList;
import java.util.List;

/**
 * A spatial hash for neighbour searches. Its cells are a little wider than the search cutoff, and are hashed into a
 * table of buckets, so space needs no bounds. grid.cuh does the same arithmetic.
 *
 * <p>A cell's bucket is a linear function of its coordinates, so its neighbours lie in nine runs of consecutive
 * buckets. The strides are chosen so that the 27 cells around any cell have 27 different buckets, and no neighbour is
 * found twice.
 */
public record CellGrid(Axis x, Axis y, Axis z, int buckets, int strideY, int strideZ) {
    /**
     * Cell numbers are clamped to this, beyond which rounding could put neighbours two cells apart. Only their low bits
     * are kept.
     */
    public static final double FAR = 0x1p40;

    private static final int MIN_BUCKETS = 1024;
    private static final int MIN_CELLS = 3;
    private static final int MAX_CELLS = 1 << 30;
    private static final int STRIDE_TRIALS = 4;
    private static final double MARGIN = 1.001;

    /** The maximum number of buckets per particle, which keeps the grid within 64 bytes per particle. */
    private static final double MAX_BUCKETS_PER_PARTICLE = 1.9;

    /** The plastic number. Its inverse powers, as strides, spread the rows of any box evenly over the table. */
    private static final double PLASTIC = 1.324717957244746;

    /**
     * Maps coordinates to cells along one axis.
     *
     * @param cells the number of cells along a periodic axis, or 0 for an unbounded one
     */
    public record Axis(double origin, double scale, int cells) {
        public int cell(double coordinate) {
            double place = Math.floor((coordinate - origin) * scale);
            return (int) (long) (cells == 0 ? Vec.clamp(place, -FAR, FAR) : Vec.clamp(place, 0, cells - 1));
        }

        /** Returns the cell at an offset of −1, 0 or 1, wrapping round a periodic axis. */
        public int neighbour(int cell, int offset) {
            int next = cell + offset;
            if (next < 0) {
                return next + cells;
            }
            return next == cells ? 0 : next;
        }

        public boolean atPeriodicFace(int cell) {
            return cells > 0 && (cell == 0 || cell == cells - 1);
        }

        /** Returns the amounts by which the numbers of two neighbours of one cell can differ. */
        int[] differences() {
            int far = cells == 0 ? 2 : cells - 1;
            return new int[] {0, 1, -1, 2, -2, far, -far, far - 1, 1 - far};
        }
    }

    /**
     * Returns a grid in which everything within the cutoff of a ball lies in the 27 cells around it.
     *
     * @param capacity the maximum number of balls
     */
    public static CellGrid of(int capacity, List<PeriodicAxis> periodicAxes, double cutoff) {
        int buckets = Math.max(MIN_BUCKETS, Integer.highestOneBit((int) (MAX_BUCKETS_PER_PARTICLE * capacity)));
        double width = cutoff * MARGIN;
        int strideY = (int) (buckets / PLASTIC);
        int strideZ = (int) (buckets / PLASTIC / PLASTIC);
        // Most pairs of strides work. None works if the cell numbers on the two sides of a periodic face differ by a
        // large power of two, so each round of trials removes a cell from every periodic axis.
        for (int trial = 0; ; trial++) {
            var axes = new ArrayList<Axis>();
            for (PeriodicAxis periodicAxis : periodicAxes) {
                axes.add(periodic(periodicAxis, width, trial / (STRIDE_TRIALS * STRIDE_TRIALS)));
            }
            while (axes.size() < ParticleColumns.AXES) {
                axes.add(new Axis(0, 1 / width, 0));
            }
            var grid = new CellGrid(
                    axes.get(0),
                    axes.get(1),
                    axes.get(2),
                    buckets,
                    strideY + trial % STRIDE_TRIALS,
                    strideZ + trial / STRIDE_TRIALS);
            if (grid.separatesNeighbours()) {
                return grid;
            }
        }
    }

    private static Axis periodic(PeriodicAxis periodicAxis, double width, int fewer) {
        double length = periodicAxis.length();
        int maximum = (int) Math.min(MAX_CELLS, length / width);
        int cells = Math.max(MIN_CELLS, maximum - fewer);
        return new Axis(periodicAxis.min(), cells / length, cells);
    }

    private boolean separatesNeighbours() {
        for (int dx : x.differences()) {
            for (int dy : y.differences()) {
                for (int dz : z.differences()) {
                    if ((dx != 0 || dy != 0 || dz != 0) && bucket(dx, dy, dz) == 0) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    public int bucket(int cellX, int cellY, int cellZ) {
        return (cellX + cellY * strideY + cellZ * strideZ) & (buckets - 1);
    }

    public int bucketAt(double atX, double atY, double atZ) {
        return bucket(x.cell(atX), y.cell(atY), z.cell(atZ));
    }

    /**
     * Returns the memory needed for this many particles: the sorted copy of their positions, velocities and slots, and
     * the buckets.
     */
    public long bytes(int capacity) {
        return (ParticleColumns.MOTION + 1L) * capacity * Long.BYTES + (long) buckets * Integer.BYTES;
    }
}
