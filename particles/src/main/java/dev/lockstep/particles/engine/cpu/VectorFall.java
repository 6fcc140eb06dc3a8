package dev.lockstep.particles.engine.cpu;

import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.state.Storage;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** {@link FreeFall} on a struct of arrays, with a vector of particles in registers for all its steps. It needs the Vector API. */
final class VectorFall {
    private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();

    private VectorFall() {}

    /** Steps whole vectors from a slot, and returns the slot at which it stopped: near the end, or before a fault. */
    static int step(Plan plan, Storage storage, int from, int to, int steps) {
        MemorySegment memory = storage.memory();
        long pitch = storage.placement().groupOffset(1);
        float gx = plan.gravity(0);
        float gy = plan.gravity(1);
        float gz = plan.gravity(2);
        FloatVector ax = FloatVector.broadcast(SPECIES, gx);
        FloatVector ay = FloatVector.broadcast(SPECIES, gy);
        FloatVector az = FloatVector.broadcast(SPECIES, gz);
        FloatVector dt = FloatVector.broadcast(SPECIES, plan.dt());
        FloatVector zero = FloatVector.zero(SPECIES);
        int slot = from;
        for (; slot + SPECIES.length() <= to; slot += SPECIES.length()) {
            long at = (long) slot * Float.BYTES;
            FloatVector x = FloatVector.fromMemorySegment(SPECIES, memory, at, ORDER);
            FloatVector y = FloatVector.fromMemorySegment(SPECIES, memory, at + pitch, ORDER);
            FloatVector z = FloatVector.fromMemorySegment(SPECIES, memory, at + 2 * pitch, ORDER);
            FloatVector vx = FloatVector.fromMemorySegment(SPECIES, memory, at + 3 * pitch, ORDER);
            FloatVector vy = FloatVector.fromMemorySegment(SPECIES, memory, at + 4 * pitch, ORDER);
            FloatVector vz = FloatVector.fromMemorySegment(SPECIES, memory, at + 5 * pitch, ORDER);
            for (int step = 0; step < steps; step++) {
                vx = ax.fma(dt, vx);
                vy = ay.fma(dt, vy);
                vz = az.fma(dt, vz);
                x = vx.fma(dt, x);
                y = vy.fma(dt, y);
                z = vz.fma(dt, z);
            }
            if (x.fma(zero, y.fma(zero, z.mul(zero)))
                    .compare(VectorOperators.NE, zero)
                    .anyTrue()) {
                break;
            }
            x.intoMemorySegment(memory, at, ORDER);
            y.intoMemorySegment(memory, at + pitch, ORDER);
            z.intoMemorySegment(memory, at + 2 * pitch, ORDER);
            if (gx != 0) {
                vx.intoMemorySegment(memory, at + 3 * pitch, ORDER);
            }
            if (gy != 0) {
                vy.intoMemorySegment(memory, at + 4 * pitch, ORDER);
            }
            if (gz != 0) {
                vz.intoMemorySegment(memory, at + 5 * pitch, ORDER);
            }
        }
        return slot;
    }
}
