package dev.lockstep.particles.force;

import static java.lang.Math.fma;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.Vec3;
import dev.lockstep.particles.physics.Draws;
import dev.lockstep.particles.state.Columns;

/**
 * Particles in an array for each column, and the acceleration that forces add to. The JIT compiler turns a loop over them
 * into SIMD code as long as it is short, has no branch, and uses one index for every array.
 */
public final class Many {
    final float[][] columns;

    /** Scratch space. Most forces accelerate each particle by its scale times its direction. */
    final float[] scale;

    final float[][] direction;

    private final Columns names;
    private final long[] ids;
    private final float[][] acceleration;
    private final int mass;
    private long step;
    private Draws draws = new Draws(0);

    public Many(Columns names, float[][] columns, long[] ids, int size) {
        this.names = names;
        this.columns = columns;
        this.ids = ids;
        scale = new float[size];
        direction = new float[Columns.AXES][size];
        acceleration = new float[Columns.AXES][size];
        mass = names.of(Particle.MASS);
    }

    /** Says which step the forces that follow belong to. */
    public void begin(long nextStep, Draws nextDraws) {
        step = nextStep;
        draws = nextDraws;
    }

    public float[] acceleration(int axis) {
        return acceleration[axis];
    }

    float[] column(String attribute) {
        return columns[names.of(attribute)];
    }

    Draws draw(int source, int particle) {
        draws.draw(source, 0, ids[particle], step);
        return draws;
    }

    /** Sets each direction to the goal less three columns, from the given one on. */
    void aim(Vec3 goal, int column, int n) {
        subtractFrom(direction[0], goal.x(), columns[column], n);
        subtractFrom(direction[1], goal.y(), columns[column + 1], n);
        subtractFrom(direction[2], goal.z(), columns[column + 2], n);
    }

    /** Divides each scale by the particle's mass. */
    void perMass(int n) {
        if (mass != Columns.ABSENT) {
            divide(scale, columns[mass], n);
        }
    }

    /** Adds the scale times three of the arrays, from the given one on. */
    void accelerate(float[][] vectors, int first, int n) {
        for (int axis = 0; axis < Columns.AXES; axis++) {
            addProduct(acceleration[axis], scale, vectors[first + axis], n);
        }
    }

    private static void subtractFrom(float[] out, float value, float[] values, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = value - values[i];
        }
    }

    private static void divide(float[] values, float[] divisors, int n) {
        for (int i = 0; i < n; i++) {
            values[i] /= divisors[i];
        }
    }

    private static void addProduct(float[] sum, float[] scales, float[] values, int n) {
        for (int i = 0; i < n; i++) {
            sum[i] = fma(scales[i], values[i], sum[i]);
        }
    }
}
