package dev.lockstep.particles.engine.cpu;

import dev.lockstep.particles.physics.CellGrid;
import dev.lockstep.particles.physics.PeriodicAxis;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.ParticleStorage;
import dev.lockstep.particles.state.Vec;
import dev.lockstep.runtime.host.Workers;
import java.util.Arrays;

/**
 * A cell list for neighbour searches: a copy of the balls' positions and velocities, sorted by grid bucket. A ball's
 * position in this copy is its sorted index.
 */
final class CellList {
    private static final int WORDS = ParticleColumns.MOTION + 1;

    /** The maximum number of balls, which is limited by the length of a Java array. */
    static final int MAX_PARTICLES = Integer.MAX_VALUE / WORDS - 1;

    /** The number of balls that a thread takes at a time. */
    static final int CHUNK = 512;

    private final PeriodicAxis[] periodicAxes;
    private final ParticleStorage storage;
    private final Workers workers;

    /** The sorted index at which each bucket starts. One extra entry marks the end of the last bucket. */
    private final int[] starts;

    /** Each slot's sorted index. During the sort, it holds the slot's bucket. */
    private final int[] sortedIndexes;

    /**
     * Each ball's position, velocity and slot, in sorted order. They are interleaved to cost one cache miss rather than
     * seven.
     */
    private final double[] sorted;

    CellList(SimulationPlan plan, ParticleStorage storage, Workers workers) {
        this.periodicAxes = plan.periodicAxes().toArray(PeriodicAxis[]::new);
        this.storage = storage;
        this.workers = workers;
        starts = new int[plan.grid().orElseThrow().buckets() + 1];
        sortedIndexes = new int[plan.capacity()];
        sorted = new double[WORDS * plan.capacity()];
    }

    void sort(CellGrid grid, int count) {
        int chunks = Math.ceilDiv(count, CHUNK);
        workers.forEach(chunks, (_, chunk) -> {
            for (int slot = chunk * CHUNK; slot < Math.min(count, (chunk + 1) * CHUNK); slot++) {
                sortedIndexes[slot] = grid.bucketAt(stored(0, slot), stored(1, slot), stored(2, slot));
            }
        });
        Arrays.fill(starts, 0);
        for (int slot = 0; slot < count; slot++) {
            starts[sortedIndexes[slot]]++;
        }
        for (int bucket = 1; bucket < starts.length; bucket++) {
            starts[bucket] += starts[bucket - 1];
        }
        for (int slot = 0; slot < count; slot++) {
            sortedIndexes[slot] = --starts[sortedIndexes[slot]];
        }
        workers.forEach(chunks, (_, chunk) -> {
            for (int slot = chunk * CHUNK; slot < Math.min(count, (chunk + 1) * CHUNK); slot++) {
                int at = WORDS * sortedIndexes[slot];
                for (int column = 0; column < ParticleColumns.MOTION; column++) {
                    sorted[at + column] = stored(column, slot);
                }
                sorted[at + ParticleColumns.MOTION] = Double.longBitsToDouble(slot);
            }
        });
    }

    /**
     * Reads a value, and wraps a position, because an initial particle may lie outside the periodic box until it first
     * moves.
     */
    private double stored(int column, int slot) {
        double value = storage.get(column, slot);
        return column < periodicAxes.length ? periodicAxes[column].wrap(value) : value;
    }

    /** Refreshes a ball's velocity in the sorted copy. */
    void copyVelocity(int slot) {
        for (int column = ParticleColumns.VX; column < ParticleColumns.MOTION; column++) {
            sorted[WORDS * sortedIndexes[slot] + column] = storage.get(column, slot);
        }
    }

    int sortedIndexOf(int slot) {
        return sortedIndexes[slot];
    }

    int slotAt(int sortedIndex) {
        return (int) Double.doubleToRawLongBits(value(ParticleColumns.MOTION, sortedIndex));
    }

    double value(int column, int sortedIndex) {
        return sorted[WORDS * sortedIndex + column];
    }

    /** Returns the difference between two balls in a column. For a position, it is the minimum image. */
    double offset(int column, int sortedIndex, int other) {
        double difference = value(column, sortedIndex) - value(column, other);
        return column < periodicAxes.length ? periodicAxes[column].minimumImage(difference) : difference;
    }

    /**
     * Lists the sorted indexes of the balls within the cutoff of one ball, including itself, until the array is full.
     * Returns how many it listed.
     */
    int find(CellGrid grid, double cutoff, int sortedIndex, long[] found) {
        int cellX = grid.x().cell(value(0, sortedIndex));
        int cellY = grid.y().cell(value(1, sortedIndex));
        int cellZ = grid.z().cell(value(2, sortedIndex));
        boolean atPeriodicFace = grid.x().atPeriodicFace(cellX)
                || grid.y().atPeriodicFace(cellY)
                || grid.z().atPeriodicFace(cellZ);
        int near = 0;
        // Search an overfull home bucket first. It soon fills the array, whereas a neighbouring bucket may hold
        // millions of balls with none inside the cutoff.
        int home = grid.bucket(cellX, cellY, cellZ);
        if (starts[home + 1] - starts[home] >= found.length
                && searchPeriodic(cutoff, sortedIndex, home, found, 0) == found.length) {
            return found.length;
        }
        for (int row = 0; row < 9; row++) {
            int y = grid.y().neighbour(cellY, row % 3 - 1);
            int z = grid.z().neighbour(cellZ, row / 3 - 1);
            int first = grid.bucket(cellX - 1, y, z);
            if (!atPeriodicFace && first + 3 <= grid.buckets()) {
                near = search(cutoff, sortedIndex, starts[first], starts[first + 3], found, near);
                continue;
            }
            for (int offset = -1; offset <= 1; offset++) {
                near = searchPeriodic(
                        cutoff, sortedIndex, grid.bucket(grid.x().neighbour(cellX, offset), y, z), found, near);
            }
        }
        return near;
    }

    private int search(double cutoff, int sortedIndex, int from, int to, long[] found, int before) {
        double atX = value(0, sortedIndex);
        double atY = value(1, sortedIndex);
        double atZ = value(2, sortedIndex);
        long limit = Double.doubleToRawLongBits(cutoff * cutoff);
        int near = before;
        for (int other = from; other < to && near < found.length; other++) {
            // This avoids a branch that could not be predicted. Non-negative doubles are ordered as their bits are.
            double square = Vec.square(atX - value(0, other), atY - value(1, other), atZ - value(2, other));
            found[near] = other;
            near += (int) ((Double.doubleToRawLongBits(square) - limit) >>> 63);
        }
        return near;
    }

    private int searchPeriodic(double cutoff, int sortedIndex, int bucket, long[] found, int before) {
        int near = before;
        for (int other = starts[bucket]; other < starts[bucket + 1] && near < found.length; other++) {
            if (Vec.square(offset(0, sortedIndex, other), offset(1, sortedIndex, other), offset(2, sortedIndex, other))
                    < cutoff * cutoff) {
                found[near++] = other;
            }
        }
        return near;
    }
}
