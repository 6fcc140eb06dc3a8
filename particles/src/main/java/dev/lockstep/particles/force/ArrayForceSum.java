package dev.lockstep.particles.force;

import static java.lang.Math.fma;

import dev.lockstep.particles.physics.ParticleRandom;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.Vec;

/**
 * Sums the forces on many particles, which are held in one array for each column. The JIT compiler vectorises a loop
 * over them as long as it is short, has no branch, and uses one index for every array.
 */
public final class ArrayForceSum {
    final double[][] columns;

    /** Scratch space for the forces. Most of them accelerate each particle by its scale times its direction. */
    final double[] scale;

    final double[][] direction;

    private final ParticleColumns names;
    private final long[] ids;
    private final double[][] acceleration;
    private final double[][] noise;
    private long step;
    private ParticleRandom random = new ParticleRandom(0);

    public ArrayForceSum(ParticleColumns names, double[][] columns, long[] ids, int size) {
        this.names = names;
        this.columns = columns;
        this.ids = ids;
        scale = new double[size];
        direction = new double[ParticleColumns.AXES][size];
        acceleration = new double[ParticleColumns.AXES][size];
        noise = new double[ParticleColumns.AXES][size];
    }

    /** Sets the step and the random numbers for the forces that are applied next. */
    public void begin(long nextStep, ParticleRandom nextRandom) {
        step = nextStep;
        random = nextRandom;
    }

    public double[] acceleration(int axis) {
        return acceleration[axis];
    }

    /** Returns the random part of the acceleration, which is summed separately because drag treats it differently. */
    public double[] noise(int axis) {
        return noise[axis];
    }

    double[] column(String attribute) {
        return columns[names.of(attribute)];
    }

    ParticleRandom draw(int source, int particle) {
        random.generate(source, 0, ids[particle], step);
        return random;
    }

    /** Sets each direction to the vector from the particle to a point. */
    void aim(Vec goal, int n) {
        for (int axis = 0; axis < ParticleColumns.AXES; axis++) {
            subtractFrom(direction[axis], goal.get(axis), columns[axis], n);
        }
    }

    /** Adds each particle's scale times its direction to its acceleration. */
    void accelerate(int n) {
        for (int axis = 0; axis < ParticleColumns.AXES; axis++) {
            addProduct(acceleration[axis], scale, direction[axis], n);
        }
    }

    private static void subtractFrom(double[] out, double value, double[] values, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = value - values[i];
        }
    }

    private static void addProduct(double[] sum, double[] scales, double[] values, int n) {
        for (int i = 0; i < n; i++) {
            sum[i] = fma(scales[i], values[i], sum[i]);
        }
    }
}
