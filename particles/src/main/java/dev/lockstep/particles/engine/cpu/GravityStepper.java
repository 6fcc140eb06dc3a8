package dev.lockstep.particles.engine.cpu;

import static java.lang.Math.fma;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;

import dev.lockstep.particles.Floats;
import dev.lockstep.particles.Layout;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.ParticleStorage;
import dev.lockstep.particles.state.StorageMap;
import dev.lockstep.runtime.host.VectorApi;
import java.lang.foreign.MemorySegment;

/**
 * A fast path that steps particles in place when gravity is the only force. There is so little work for each particle
 * that copying a tile in and out would take longer than the step. A copy also reads one array at a time, whereas this
 * reads all six at once.
 */
final class GravityStepper {
    /** Vector API code is very slow until the JIT has compiled it, and a smaller system would not repay that time. */
    private static final int MIN_PARTICLES_FOR_VECTORS = 1 << 20;

    private static final int MIN_VECTOR_BITS = 128;

    private final SimulationPlan plan;
    private final ParticleStorage storage;
    private final boolean applicable;
    private final boolean vectors;

    GravityStepper(SimulationPlan plan, ParticleStorage storage) {
        this.plan = plan;
        this.storage = storage;
        applicable = plan.terms().isEmpty()
                && plan.dragModel().isEmpty()
                && plan.walls().isEmpty()
                && plan.periodicAxes().isEmpty()
                && plan.columns().of(Particle.AGE) == ParticleColumns.ABSENT;
        vectors = applicable
                && storage.storageMap().layout() == Layout.SOA
                && plan.capacity() >= MIN_PARTICLES_FOR_VECTORS
                && VectorApi.bits() >= MIN_VECTOR_BITS;
        if (vectors) {
            VectorApi.module().ifPresent(GravityStepper.class.getModule()::addReads);
        }
    }

    /**
     * Steps as many of the slots in the range [from, to) as it can, and returns the slot from which tiles must do the
     * rest.
     */
    int step(int from, int to, int steps) {
        if (vectors) {
            return VectorGravityStepper.step(plan, storage, from, to, steps, safeSize(steps));
        }
        return applicable && steps == 1 ? stepOnce(from, to) : from;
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
        StorageMap storageMap = storage.storageMap();
        long stride = storageMap.stride();
        long x = storageMap.offset(0, 0);
        long y = storageMap.offset(1, 0);
        long z = storageMap.offset(2, 0);
        long vx = storageMap.offset(3, 0);
        long vy = storageMap.offset(4, 0);
        long vz = storageMap.offset(5, 0);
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
