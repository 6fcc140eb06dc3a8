package dev.lockstep.particles.engine.reference;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.physics.Impact;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.physics.Span;
import dev.lockstep.particles.physics.Spring;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Storage;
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
final class Sweep {
    private final Plan plan;
    private final Storage storage;
    private final Span[] spans;
    private final int count;
    private final double[][] motion;
    private final int[] order;
    private final int[] place;

    Sweep(Plan plan, Storage storage, int count) {
        this.plan = plan;
        this.storage = storage;
        this.count = count;
        spans = plan.spans().toArray(Span[]::new);
        motion = new double[Columns.MOTION][count];
        for (int column = 0; column < Columns.MOTION; column++) {
            storage.read(column, 0, motion[column], count);
        }
        for (int axis = 0; axis < spans.length; axis++) {
            motion[axis] = Arrays.stream(motion[axis]).map(spans[axis]::wrap).toArray();
        }
        order = IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparingDouble(slot -> motion[0][slot]))
                .mapToInt(Integer::intValue)
                .toArray();
        place = new int[count];
        for (int i = 0; i < count; i++) {
            place[order[i]] = i;
        }
    }

    /**
     * Applies the contact forces to the velocities. Returns the first slot with too many contacts, or −1 if there is
     * none.
     */
    int push(Spring spring) {
        int mass = plan.columns().of(Particle.MASS);
        for (int slot = 0; slot < count; slot++) {
            Set<Integer> touching = neighbours(slot, spring.diameter());
            if (touching.size() > Spring.MAX_CONTACTS) {
                return slot;
            }
            for (int other : touching) {
                Vec apart = difference(Columns.X, slot, other);
                Vec offset = apart.square() == 0 ? spring.nudge(slot, other) : apart;
                double scale = spring.push(
                        offset.square(),
                        offset.dot(difference(Columns.VX, slot, other)),
                        Spring.share(storage, mass, slot, other));
                storage.setVector(
                        Columns.VX, slot, storage.vector(Columns.VX, slot).addScaled(scale, offset));
            }
        }
        return -1;
    }

    /** Returns each ball's earliest proposed impact within the given time. */
    long[] offers(Impact impact, IntPredicate searches, double seconds) {
        // An earlier round may have changed the velocities.
        for (int column = Columns.VX; column < Columns.MOTION; column++) {
            storage.read(column, 0, motion[column], count);
        }
        long[] offers = new long[count];
        Arrays.fill(offers, Impact.NO_OFFER);
        for (int slot = 0; slot < count; slot++) {
            Set<Integer> near = searches.test(slot) ? neighbours(slot, impact.reach()) : Set.of();
            long best = Impact.NO_OFFER;
            for (int other : near) {
                double time = impact.time(difference(Columns.X, slot, other), difference(Columns.VX, slot, other));
                best = time <= seconds ? Math.min(best, Impact.offer(time, other)) : best;
            }
            if (best != Impact.NO_OFFER && near.size() <= Impact.MAX_NEIGHBOURS) {
                offers[slot] = Math.min(offers[slot], best);
                offers[(int) best] = Math.min(offers[(int) best], Impact.mirrored(best, slot));
            }
        }
        return offers;
    }

    /** Returns the slots of the balls that are nearer than the cutoff, in ascending order. */
    private Set<Integer> neighbours(int slot, double reach) {
        var found = new TreeSet<Integer>();
        for (int direction : new int[] {1, -1}) {
            for (int i = 1; i < count; i++) {
                int other = order[Math.floorMod(place[slot] + (long) direction * i, count)];
                double dx = offset(0, slot, other);
                if (Math.abs(dx) > reach) {
                    break;
                }
                if (Vec.square(dx, offset(1, slot, other), offset(2, slot, other)) < reach * reach) {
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
        return column < spans.length ? spans[column].nearest(difference) : difference;
    }
}
