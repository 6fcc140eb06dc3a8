package dev.lockstep.random.sobol;

import static dev.lockstep.random.sobol.DirectionNumbers.BITS;

import dev.lockstep.random.distribution.Transform;
import dev.lockstep.random.distribution.ValueKind;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Computes Sobol points in Gray code order. A coordinate is the exclusive or of the direction numbers that the set bits of
 * the point's Gray code select, so each point differs from the last by one of them. Point numbers wrap at 2^32.
 */
public final class SobolPoints {
    private final int dimensions;
    private final int[] directions;
    private final @Nullable OwenScramble scramble;

    public SobolPoints(int dimensions, @Nullable OwenScramble scramble) {
        this.dimensions = dimensions;
        this.directions = DirectionNumbers.of(dimensions);
        this.scramble = scramble;
    }

    public int dimensions() {
        return dimensions;
    }

    public @Nullable OwenScramble scramble() {
        return scramble;
    }

    /** Returns the bits of the value that {@link #fill} writes for one coordinate. */
    public long bits(Transform transform, int point, int dimension) {
        return value(transform, dimension, plain(point, dimension));
    }

    /** Writes a value for each coordinate, point after point, from coordinate number {@code first}. */
    public void fill(Transform transform, long first, MemorySegment out) {
        long count = out.byteSize() / transform.kind().bytes();
        int[] coordinates = new int[(int) Math.min(dimensions, count)];
        int point = (int) (first / dimensions);
        int dimension = (int) (first % dimensions);
        int slot = 0;
        for (long i = 0; i < count; i++) {
            coordinates[slot] = i < dimensions
                    ? plain(point, dimension)
                    : coordinates[slot] ^ directions[dimension * BITS + Integer.numberOfTrailingZeros(point | 1 << 31)];
            transform.store(out, i, value(transform, dimension, coordinates[slot]));
            slot = slot + 1 == dimensions ? 0 : slot + 1;
            if (++dimension == dimensions) {
                dimension = 0;
                point++;
            }
        }
    }

    private int plain(int point, int dimension) {
        int coordinate = 0;
        for (int gray = point ^ point >>> 1; gray != 0; gray &= gray - 1) {
            coordinate ^= directions[dimension * BITS + Integer.numberOfTrailingZeros(gray)];
        }
        return coordinate;
    }

    private long value(Transform transform, int dimension, int coordinate) {
        if (scramble != null) {
            return transform.bits(scramble.apply(dimension, coordinate), 0);
        }
        // A plain point can lie exactly on a step of a count's distribution, so a count takes the middle of its
        // interval.
        boolean count = transform.kind() == ValueKind.POISSON || transform.kind() == ValueKind.BINOMIAL;
        return transform.bits((long) coordinate << Integer.SIZE | (count ? 1L << 31 : 0), 0);
    }
}
