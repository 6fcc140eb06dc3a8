package dev.lockstep.particles.engine.cpu;

import dev.lockstep.particles.physics.Grid;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.physics.Span;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Storage;
import dev.lockstep.particles.state.Vec;
import dev.lockstep.runtime.host.Workers;
import java.util.Arrays;

/**
 * A cell list for neighbour searches: a copy of the balls' positions and velocities, sorted by grid bucket. A ball's
 * position in this copy is its sorted index.
 */
final class SortedBalls {
    private static final int WORDS = Columns.MOTION + 1;

    /** The maximum number of balls, which is limited by the length of a Java array. */
    static final int MAX_PARTICLES = Integer.MAX_VALUE / WORDS - 1;

    /** The number of balls that a thread takes at a time. */
    static final int CHUNK = 512;

    private final Span[] spans;
    private final Storage storage;
    private final Workers workers;

    /** The sorted index at which each bucket starts. One extra entry marks the end of the last bucket. */
    private final int[] starts;

    /** Each slot's sorted index. During the sort, it holds the slot's bucket. */
    private final int[] places;

    /**
     * Each ball's position, velocity and slot, in sorted order. They are interleaved to cost one cache miss rather than
     * seven.
     */
    private final double[] sorted;

    SortedBalls(Plan plan, Storage storage, Workers workers) {
        this.spans = plan.spans().toArray(Span[]::new);
        this.storage = storage;
        this.workers = workers;
        starts = new int[plan.grid().orElseThrow().buckets() + 1];
        places = new int[plan.capacity()];
        sorted = new double[WORDS * plan.capacity()];
    }

    void sort(Grid grid, int count) {
        int chunks = Math.ceilDiv(count, CHUNK);
        workers.forEach(chunks, (_, chunk) -> {
            for (int slot = chunk * CHUNK; slot < Math.min(count, (chunk + 1) * CHUNK); slot++) {
                places[slot] = grid.bucketAt(stored(0, slot), stored(1, slot), stored(2, slot));
            }
        });
        Arrays.fill(starts, 0);
        for (int slot = 0; slot < count; slot++) {
            starts[places[slot]]++;
        }
        for (int bucket = 1; bucket < starts.length; bucket++) {
            starts[bucket] += starts[bucket - 1];
        }
        for (int slot = 0; slot < count; slot++) {
            places[slot] = --starts[places[slot]];
        }
        workers.forEach(chunks, (_, chunk) -> {
            for (int slot = chunk * CHUNK; slot < Math.min(count, (chunk + 1) * CHUNK); slot++) {
                int at = WORDS * places[slot];
                for (int column = 0; column < Columns.MOTION; column++) {
                    sorted[at + column] = stored(column, slot);
                }
                sorted[at + Columns.MOTION] = Double.longBitsToDouble(slot);
            }
        });
    }

    /**
     * Reads a value, and wraps a position, because an initial particle may lie outside the periodic box until it first
     * moves.
     */
    private double stored(int column, int slot) {
        double value = storage.get(column, slot);
        return column < spans.length ? spans[column].wrap(value) : value;
    }

    /** Refreshes a ball's velocity in the sorted copy. */
    void copyVelocity(int slot) {
        for (int column = Columns.VX; column < Columns.MOTION; column++) {
            sorted[WORDS * places[slot] + column] = storage.get(column, slot);
        }
    }

    int placeOf(int slot) {
        return places[slot];
    }

    int slotAt(int place) {
        return (int) Double.doubleToRawLongBits(value(Columns.MOTION, place));
    }

    double value(int column, int place) {
        return sorted[WORDS * place + column];
    }

    /** Returns the difference between two balls in a column. For a position, it is the minimum image. */
    double offset(int column, int place, int other) {
        double difference = value(column, place) - value(column, other);
        return column < spans.length ? spans[column].nearest(difference) : difference;
    }

    /**
     * Lists the sorted indexes of the balls within the cutoff of one ball, including itself, until the array is full.
     * Returns how many it listed.
     */
    int find(Grid grid, double reach, int place, long[] found) {
        int cellX = grid.x().cell(value(0, place));
        int cellY = grid.y().cell(value(1, place));
        int cellZ = grid.z().cell(value(2, place));
        boolean seam =
                grid.x().atSeam(cellX) || grid.y().atSeam(cellY) || grid.z().atSeam(cellZ);
        int near = 0;
        // Search an overfull home bucket first. It soon fills the array, whereas a neighbouring bucket may hold
        // millions of balls with none inside the cutoff.
        int home = grid.bucket(cellX, cellY, cellZ);
        if (starts[home + 1] - starts[home] >= found.length
                && searchAcrossSeams(reach, place, home, found, 0) == found.length) {
            return found.length;
        }
        for (int row = 0; row < 9; row++) {
            int y = grid.y().beside(cellY, row % 3 - 1);
            int z = grid.z().beside(cellZ, row / 3 - 1);
            int first = grid.bucket(cellX - 1, y, z);
            if (!seam && first + 3 <= grid.buckets()) {
                near = search(reach, place, starts[first], starts[first + 3], found, near);
                continue;
            }
            for (int offset = -1; offset <= 1; offset++) {
                near = searchAcrossSeams(reach, place, grid.bucket(grid.x().beside(cellX, offset), y, z), found, near);
            }
        }
        return near;
    }

    private int search(double reach, int place, int from, int to, long[] found, int before) {
        double atX = value(0, place);
        double atY = value(1, place);
        double atZ = value(2, place);
        long limit = Double.doubleToRawLongBits(reach * reach);
        int near = before;
        for (int other = from; other < to && near < found.length; other++) {
            // This avoids a branch that could not be predicted. Non-negative doubles are ordered as their bits are.
            double square = Vec.square(atX - value(0, other), atY - value(1, other), atZ - value(2, other));
            found[near] = other;
            near += (int) ((Double.doubleToRawLongBits(square) - limit) >>> 63);
        }
        return near;
    }

    private int searchAcrossSeams(double reach, int place, int bucket, long[] found, int before) {
        int near = before;
        for (int other = starts[bucket]; other < starts[bucket + 1] && near < found.length; other++) {
            if (Vec.square(offset(0, place, other), offset(1, place, other), offset(2, place, other)) < reach * reach) {
                found[near++] = other;
            }
        }
        return near;
    }
}
