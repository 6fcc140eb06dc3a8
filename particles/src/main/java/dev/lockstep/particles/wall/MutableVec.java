package dev.lockstep.particles.wall;

import dev.lockstep.particles.state.Vec;

/**
 * A vector that is overwritten in place. The JIT compiler keeps a {@link Vec} in registers only within one method, so walls
 * pass these instead. Otherwise every resting particle would allocate in every step, and the collector would stop all threads.
 */
public final class MutableVec {
    private double x;
    private double y;
    private double z;

    public Vec get() {
        return new Vec(x, y, z);
    }

    public void set(Vec value) {
        set(value.x(), value.y(), value.z());
    }

    public void set(double newX, double newY, double newZ) {
        x = newX;
        y = newY;
        z = newZ;
    }

    /** Reads element i of three consecutive arrays, starting with {@code arrays[first]}. */
    public void load(double[][] arrays, int first, int i) {
        set(arrays[first][i], arrays[first + 1][i], arrays[first + 2][i]);
    }

    public void store(double[][] arrays, int first, int i) {
        arrays[first][i] = x;
        arrays[first + 1][i] = y;
        arrays[first + 2][i] = z;
    }
}
