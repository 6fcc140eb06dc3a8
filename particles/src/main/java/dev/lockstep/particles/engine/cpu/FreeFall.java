package dev.lockstep.particles.engine.cpu;

import static java.lang.Math.fma;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import dev.lockstep.particles.Layout;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.physics.Vectors;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Placement;
import dev.lockstep.particles.state.Storage;
import dev.lockstep.runtime.host.VectorApi;
import java.lang.foreign.MemorySegment;

/**
 * Steps under gravity alone, in place. With so little work for each particle, copying a tile in and out would take longer than
 * a step, and would read one array at a time where this reads all six at once.
 */
final class FreeFall {
    /** Vector code is very slow until it is compiled, which a smaller system would not repay. */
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

    /** Steps what it can of the slots from one up to another, and returns the slot from which tiles must do the rest. */
    int step(int from, int to, int steps) {
        if (vectors) {
            return VectorFall.step(plan, storage, from, to, steps);
        }
        return serves && steps == 1 ? stepOnce(from, to) : from;
    }

    /** Stops at a particle that is no longer finite. It stays so, and the tile that steps it again reports it. */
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
        float gx = plan.gravity(0);
        float gy = plan.gravity(1);
        float gz = plan.gravity(2);
        float dt = plan.dt();
        for (int slot = from; slot < to; slot++) {
            long at = slot * stride;
            float nextX = move(memory, x + at, vx + at, gx, dt);
            float nextY = move(memory, y + at, vy + at, gy, dt);
            float nextZ = move(memory, z + at, vz + at, gz, dt);
            // A velocity that is not finite makes its position so too.
            if (Float.isNaN(Vectors.dot(nextX, nextY, nextZ, 0, 0, 0))) {
                return slot;
            }
        }
        return to;
    }

    private static float move(MemorySegment memory, long position, long velocity, float gravity, float dt) {
        float speed = memory.get(JAVA_FLOAT_UNALIGNED, velocity);
        if (gravity != 0) {
            speed = fma(gravity, dt, speed);
            memory.set(JAVA_FLOAT_UNALIGNED, velocity, speed);
        }
        float next = fma(speed, dt, memory.get(JAVA_FLOAT_UNALIGNED, position));
        memory.set(JAVA_FLOAT_UNALIGNED, position, next);
        return next;
    }
}
