package dev.lockstep.random;

import dev.lockstep.random.cuda.CudaHeader;
import dev.lockstep.random.cuda.FillRequest;
import dev.lockstep.random.cuda.GpuFill;
import dev.lockstep.random.distribution.ValueKind;
import dev.lockstep.random.sobol.DirectionNumbers;
import dev.lockstep.random.sobol.OwenScramble;
import dev.lockstep.random.sobol.SobolPoints;
import dev.lockstep.runtime.GpuBuffer;
import java.lang.foreign.MemorySegment;

/**
 * A Sobol sequence: points that cover the unit cube more evenly than random ones, for quasi-Monte Carlo integration. It has
 * the direction numbers of Stephen Joe and Frances Y. Kuo, and is in Gray code order, as in cuRAND and SciPy. Any point can
 * be computed directly. It is immutable, so threads may share it.
 *
 * {@snippet :
 * Sobol points = Sobol.scrambled(16, 42, 0);
 * double[] first = points.point(0);
 * }
 */
public final class Sobol {
    public static final int MAX_DIMENSIONS = DirectionNumbers.MAX_DIMENSIONS;

    /** The number of points in a sequence. */
    public static final long POINTS = 1L << DirectionNumbers.BITS;

    final SobolPoints points;

    private Sobol(SobolPoints points) {
        this.points = points;
    }

    /**
     * Returns the sequence without scrambling, whose first point is at the origin.
     *
     * @throws IllegalArgumentException unless there are 1 to {@link #MAX_DIMENSIONS} dimensions
     */
    public static Sobol plain(int dimensions) {
        return new Sobol(new SobolPoints(checked(dimensions), null));
    }

    /**
     * Returns the sequence with Owen's scrambling, which makes each point uniformly random and keeps the points evenly
     * spread. Each pair of seed and stream is an independent scramble, so several give an estimate a standard error.
     *
     * @throws IllegalArgumentException unless there are 1 to {@link #MAX_DIMENSIONS} dimensions, or if the stream's number is
     *     negative
     */
    public static Sobol scrambled(int dimensions, long seed, long stream) {
        return new Sobol(new SobolPoints(
                checked(dimensions), new OwenScramble(dimensions, seed, Generator.checkedStream(stream))));
    }

    public int dimensions() {
        return points.dimensions();
    }

    /**
     * Returns a point's coordinates, as {@link Distribution#UNIFORM_DOUBLE} makes them. None is exactly 0 or 1.
     *
     * @throws IllegalArgumentException if there is no such point
     */
    public double[] point(long index) {
        double[] coordinates = new double[dimensions()];
        fill(Distribution.UNIFORM_DOUBLE, index, coordinates);
        return coordinates;
    }

    /** Like {@link #fill(Distribution, long, MemorySegment)}, for a distribution whose values are doubles. */
    public void fill(Distribution distribution, long firstPoint, double[] out) {
        distribution.require(ValueKind.Type.DOUBLE);
        fill(distribution, firstPoint, MemorySegment.ofArray(out));
    }

    /** The same for floats. */
    public void fill(Distribution distribution, long firstPoint, float[] out) {
        distribution.require(ValueKind.Type.FLOAT);
        fill(distribution, firstPoint, MemorySegment.ofArray(out));
    }

    /** The same for longs. */
    public void fill(Distribution distribution, long firstPoint, long[] out) {
        distribution.require(ValueKind.Type.LONG);
        fill(distribution, firstPoint, MemorySegment.ofArray(out));
    }

    /**
     * Fills all of a segment with a value for each coordinate, point after point, in the machine's byte order. Each value is
     * the distribution's quantile of its coordinate.
     *
     * @throws IllegalArgumentException for a gamma distribution, if the points run out, or if the segment is read-only or its
     *     size is not a whole number of values
     */
    public void fill(Distribution distribution, long firstPoint, MemorySegment out) {
        points.fill(
                distribution.transform, firstCoordinate(distribution, firstPoint, distribution.valuesToFill(out)), out);
    }

    /**
     * Fills all of a buffer on its GPU, with the values that a segment would get, and returns when it is full.
     *
     * @throws dev.lockstep.runtime.UnavailableException if there is no compiler for the GPU
     */
    public void fill(Distribution distribution, long firstPoint, GpuBuffer out) {
        fillFromCoordinate(
                distribution, firstCoordinate(distribution, firstPoint, distribution.valuesIn(out.bytes())), out);
    }

    /** Returns a CUDA C++ header with the direction numbers of these dimensions, for both kinds of sequence. */
    public String cudaHeader() {
        return CudaHeader.sobol(dimensions());
    }

    void fillFromCoordinate(Distribution distribution, long first, GpuBuffer out) {
        long values = distribution.valuesIn(out.bytes());
        GpuFill.sobol(
                new FillRequest(out.device(), distribution.transform, out.address(), values, 0, () -> {}),
                points,
                first);
    }

    /** Checks that a distribution suits the points, and that some coordinates lie within the sequence. */
    void check(Distribution distribution, long first, long count) {
        if (distribution.transform.kind() == ValueKind.GAMMA) {
            throw new IllegalArgumentException(
                    "gamma variates are drawn by rejection, which would spoil the even spread of Sobol points");
        }
        long all = POINTS * dimensions();
        if (count > all - first) {
            throw new IllegalArgumentException("Sobol points are numbered from 0 to 2^32 - 1, which makes " + all
                    + " values: too few to skip " + first + (count > 0 ? " and then take " + count : ""));
        }
    }

    private long firstCoordinate(Distribution distribution, long point, long count) {
        if (point < 0 || point >= POINTS) {
            throw new IllegalArgumentException(
                    "Sobol points are numbered from 0 to 2^32 - 1, which leaves out " + point);
        }
        long first = point * dimensions();
        check(distribution, first, count);
        return first;
    }

    private static int checked(int dimensions) {
        if (dimensions < 1 || dimensions > MAX_DIMENSIONS) {
            throw new IllegalArgumentException(
                    "Sobol points have 1 to " + MAX_DIMENSIONS + " dimensions, not " + dimensions);
        }
        return dimensions;
    }
}
