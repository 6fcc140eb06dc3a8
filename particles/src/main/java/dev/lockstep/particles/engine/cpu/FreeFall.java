package dev.lockstep.particles.engine.cpu;

import static java.lang.Math.fma;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;

import dev.lockstep.particles.Layout;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Floats;
import dev.lockstep.particles.state.Placement;
import dev.lockstep.particles.state.Storage;
import dev.lockstep.runtime.host.VectorApi;
import java.lang.foreign.MemorySegment;

/**
 * A fast path that steps particles in place when gravity is the only force. There is so little work for each particle
 * that copying a tile in and out would take longer than the step. A copy also reads one array at a time, whereas this
 * reads all six at once.
 */
final class FreeFall {
    /** Vector API code is very slow until the JIT has compiled it, and a smaller system would not repay that time. */
    private static final int FEWEST_FOR_VECTORS = 1 << 20;

    private static final int FEWEST_BITS = 128;

    private final Plan plan;
    private final Storage storage;
    private final boolean serves;
    private final boolean vectors;

    FreeFall(Plan plan, Storage storage) {
        this.plan = plan;
        this.storage = storage;
        serves = plan.terms().isEmpty()
                && plan.resistance().isEmpty()
                && plan.walls().isEmpty()
                && plan.spans().isEmpty()
                && plan.columns().of(Particle.AGE) == Columns.ABSENT;
        vectors = serves
                && storage.placement().layout() == Layout.SOA
                && plan.capacity() >= FEWEST_FOR_VECTORS
                && VectorApi.bits() >= FEWEST_BITS;
        if (vectors) {
            VectorApi.module().ifPresent(FreeFall.class.getModule()::addReads);
        }
    }

    /**
     * Steps as many of the slots in the range [from, to) as it can, and returns the slot from which tiles must do the
     * rest.
     */
    int step(int from, int to, int steps) {
        if (vectors) {
            return VectorFall.step(plan, storage, from, to, steps, safeSize(steps));
        }
        return serves && steps == 1 ? stepOnce(from, to) : from;
    }

    /**
     * Returns a bound such that a particle stays in range for the given steps if the absolute values of its position
     * and velocity components add up to less.
     */
    private double safeSize(int steps) {
        double time = 1 + steps * plan.dt();
        return Floats.LIMIT / (2 * time) - plan.gravity().size() * time;
    }

    /** Takes one step with scalar code, and stops before any particle that could go out of range. */
    private int stepOnce(int from, int to) {
        MemorySegment memory = storage.memory();
        Placement placement = storage.placement();
        long stride = placement.stride();
        long x = placement.offset(0, 0);
        long y = placement.offset(1, 0);
        long z = placement.offset(2, 0);
        long vx = placement.offset(3, 0);
        long vy = placement.offset(4, 0);
        long vz = placement.offset(5, 0);
        double gx = plan.gravity().x();
        double gy = plan.gravity().y();
        double gz = plan.gravity().z();
        double dt = plan.dt();
        double safe = safeSize(1);
        for (int slot = from; slot < to; slot++) {
            long at = slot * stride;
            if (size(memory, x + at, vx + at) + size(memory, y + at, vy + at) + size(memory, z + at, vz + at) >= safe) {
                return slot;
            }
            move(memory, x + at, vx + at, gx, dt);
            move(memory, y + at, vy + at, gy, dt);
            move(memory, z + at, vz + at, gz, dt);
        }
        return to;
    }

    private static double size(MemorySegment memory, long position, long velocity) {
        return Math.abs(memory.get(JAVA_DOUBLE_UNALIGNED, position))
                + Math.abs(memory.get(JAVA_DOUBLE_UNALIGNED, velocity));
    }

    private static void move(MemorySegment memory, long position, long velocity, double gravity, double dt) {
        double speed = memory.get(JAVA_DOUBLE_UNALIGNED, velocity);
        if (gravity != 0) {
            speed = fma(gravity, dt, speed);
            memory.set(JAVA_DOUBLE_UNALIGNED, velocity, speed);
        }
        memory.set(JAVA_DOUBLE_UNALIGNED, position, fma(speed, dt, memory.get(JAVA_DOUBLE_UNALIGNED, position)));
    }
}
