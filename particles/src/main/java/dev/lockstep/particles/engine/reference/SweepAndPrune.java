package dev.lockstep.particles.engine.reference;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.physics.ContactSpring;
import dev.lockstep.particles.physics.HardSphereImpact;
import dev.lockstep.particles.physics.PeriodicAxis;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.ParticleStorage;
import dev.lockstep.particles.state.Vec;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Finds neighbours without a grid. The balls are sorted along x, and each scans in both directions as far as the
 * cutoff.
 */
final class SweepAndPrune {
    private final SimulationPlan plan;
    private final ParticleStorage storage;
    private final PeriodicAxis[] periodicAxes;
    private final int count;
    private final double[][] motion;
    private final int[] order;
    private final int[] sortedIndex;

    SweepAndPrune(SimulationPlan plan, ParticleStorage storage, int count) {
        this.plan = plan;
        this.storage = storage;
        this.count = count;
        periodicAxes = plan.periodicAxes().toArray(PeriodicAxis[]::new);
        motion = new double[ParticleColumns.MOTION][count];
        for (int column = 0; column < ParticleColumns.MOTION; column++) {
            storage.read(column, 0, motion[column], count);
        }
        for (int axis = 0; axis < periodicAxes.length; axis++) {
            motion[axis] =
                    Arrays.stream(motion[axis]).map(periodicAxes[axis]::wrap).toArray();
        }
        order = IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparingDouble(slot -> motion[0][slot]))
                .mapToInt(Integer::intValue)
                .toArray();
        sortedIndex = new int[count];
        for (int i = 0; i < count; i++) {
            sortedIndex[order[i]] = i;
        }
    }

    /**
     * Applies the contact forces to the velocities. Returns the first slot with too many contacts, or −1 if there is
     * none.
     */
    int applyContacts(ContactSpring spring) {
        int mass = plan.columns().of(Particle.MASS);
        for (int slot = 0; slot < count; slot++) {
            Set<Integer> touching = neighbours(slot, spring.diameter());
            if (touching.size() > ContactSpring.MAX_CONTACTS) {
                return slot;
            }
            for (int other : touching) {
                Vec apart = difference(ParticleColumns.X, slot, other);
                Vec offset = apart.square() == 0 ? spring.separationOffset(slot, other) : apart;
                double scale = spring.push(
                        offset.square(),
                        offset.dot(difference(ParticleColumns.VX, slot, other)),
                        ContactSpring.massFraction(storage, mass, slot, other));
                storage.setVector(
                        ParticleColumns.VX,
                        slot,
                        storage.vector(ParticleColumns.VX, slot).addScaled(scale, offset));
            }
        }
        return -1;
    }

    /** Returns each ball's earliest proposed impact within the given time. */
    long[] proposals(HardSphereImpact impact, IntPredicate isFast, double seconds) {
        // An earlier round may have changed the velocities.
        for (int column = ParticleColumns.VX; column < ParticleColumns.MOTION; column++) {
            storage.read(column, 0, motion[column], count);
        }
        long[] proposals = new long[count];
        Arrays.fill(proposals, HardSphereImpact.NO_PROPOSAL);
        for (int slot = 0; slot < count; slot++) {
            Set<Integer> near = isFast.test(slot) ? neighbours(slot, impact.cutoff()) : Set.of();
            long best = HardSphereImpact.NO_PROPOSAL;
            for (int other : near) {
                double time = impact.time(
                        difference(ParticleColumns.X, slot, other), difference(ParticleColumns.VX, slot, other));
                best = time <= seconds ? Math.min(best, HardSphereImpact.proposal(time, other)) : best;
            }
            if (best != HardSphereImpact.NO_PROPOSAL && near.size() <= HardSphereImpact.MAX_NEIGHBOURS) {
                proposals[slot] = Math.min(proposals[slot], best);
                proposals[(int) best] = Math.min(proposals[(int) best], HardSphereImpact.mirrored(best, slot));
            }
        }
        return proposals;
    }

    /** Returns the slots of the balls that are nearer than the cutoff, in ascending order. */
    private Set<Integer> neighbours(int slot, double cutoff) {
        var found = new TreeSet<Integer>();
        for (int direction : new int[] {1, -1}) {
            for (int i = 1; i < count; i++) {
                int other = order[Math.floorMod(sortedIndex[slot] + (long) direction * i, count)];
                double dx = offset(0, slot, other);
                if (Math.abs(dx) > cutoff) {
                    break;
                }
                if (Vec.square(dx, offset(1, slot, other), offset(2, slot, other)) < cutoff * cutoff) {
                    found.add(other);
                }
            }
        }
        return found;
    }

    private Vec difference(int first, int slot, int other) {
        return new Vec(offset(first, slot, other), offset(first + 1, slot, other), offset(first + 2, slot, other));
    }

    private double offset(int column, int slot, int other) {
        double difference = motion[column][slot] - motion[column][other];
        return column < periodicAxes.length ? periodicAxes[column].minimumImage(difference) : difference;
    }
}
