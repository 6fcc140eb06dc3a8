package dev.lockstep.particles.engine.cpu;

import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.particles.state.ParticleStorage;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * The Vector API form of {@link GravityStepper} for a struct of arrays. It keeps a vector of particles in registers for
 * all its steps.
 */
final class VectorGravityStepper {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final ByteOrder ORDER = ByteOrder.nativeOrder();

    private VectorGravityStepper() {}

    /**
     * Steps whole vectors of particles starting at {@code from}. Returns the slot at which it stopped, which is either
     * within a vector of the end or before a particle that could go out of range.
     */
    static int step(SimulationPlan plan, ParticleStorage storage, int from, int to, int steps, double safeSize) {
        MemorySegment memory = storage.memory();
        long pitch = storage.storageMap().groupOffset(1);
        double gx = plan.gravity().x();
        double gy = plan.gravity().y();
        double gz = plan.gravity().z();
        DoubleVector ax = DoubleVector.broadcast(SPECIES, gx);
        DoubleVector ay = DoubleVector.broadcast(SPECIES, gy);
        DoubleVector az = DoubleVector.broadcast(SPECIES, gz);
        DoubleVector dt = DoubleVector.broadcast(SPECIES, plan.dt());
        int slot = from;
        for (; slot + SPECIES.length() <= to; slot += SPECIES.length()) {
            long at = (long) slot * Double.BYTES;
            DoubleVector x = DoubleVector.fromMemorySegment(SPECIES, memory, at, ORDER);
            DoubleVector y = DoubleVector.fromMemorySegment(SPECIES, memory, at + pitch, ORDER);
            DoubleVector z = DoubleVector.fromMemorySegment(SPECIES, memory, at + 2 * pitch, ORDER);
            DoubleVector vx = DoubleVector.fromMemorySegment(SPECIES, memory, at + 3 * pitch, ORDER);
            DoubleVector vy = DoubleVector.fromMemorySegment(SPECIES, memory, at + 4 * pitch, ORDER);
            DoubleVector vz = DoubleVector.fromMemorySegment(SPECIES, memory, at + 5 * pitch, ORDER);
            DoubleVector size =
                    x.abs().add(y.abs()).add(z.abs().add(vx.abs())).add(vy.abs().add(vz.abs()));
            if (size.compare(VectorOperators.GE, safeSize).anyTrue()) {
                break;
            }
            for (int step = 0; step < steps; step++) {
                vx = ax.fma(dt, vx);
                vy = ay.fma(dt, vy);
                vz = az.fma(dt, vz);
                x = vx.fma(dt, x);
                y = vy.fma(dt, y);
                z = vz.fma(dt, z);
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
