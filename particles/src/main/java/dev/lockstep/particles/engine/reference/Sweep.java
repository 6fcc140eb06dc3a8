package dev.lockstep.particles.engine.reference;

import static java.lang.Math.fma;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.physics.Spring;
import dev.lockstep.particles.physics.Vectors;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Storage;
import java.util.Comparator;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** One step's contacts, found with no grid: particles are sorted along x, and each looks ahead by one diameter. */
final class Sweep {
    private final Plan plan;
    private final Spring spring;
    private final Storage storage;
    private final int count;
    private final float[][] motion;

    Sweep(Plan plan, Spring spring, Storage storage, int count) {
        this.plan = plan;
        this.spring = spring;
        this.storage = storage;
        this.count = count;
        motion = new float[Columns.MOTION][count];
        for (int column = 0; column < Columns.MOTION; column++) {
            storage.read(column, 0, motion[column], count);
        }
    }

    /** Changes the velocities. Returns the first slot with too many contacts, or else −1. */
    int collide() {
        int[] order = IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparingDouble(slot -> motion[0][slot]))
                .mapToInt(Integer::intValue)
                .toArray();
        int[] place = new int[count];
        for (int i = 0; i < count; i++) {
            place[order[i]] = i;
        }
        for (int slot = 0; slot < count; slot++) {
            var touching = new TreeSet<Integer>();
            look(order, place[slot], 1, touching);
            look(order, place[slot], -1, touching);
            if (touching.size() > Spring.MAX_CONTACTS) {
                return slot;
            }
            for (int other : touching) {
                push(slot, other);
            }
        }
        return -1;
    }

    private void look(int[] order, int from, int direction, Set<Integer> touching) {
        int slot = order[from];
        for (int i = 1; i < count; i++) {
            int other = order[Math.floorMod(from + (long) direction * i, count)];
            float dx = offset(0, slot, other);
            if (Math.abs(dx) > spring.diameter()) {
                return;
            }
            if (spring.touches(Vectors.square(dx, offset(1, slot, other), offset(2, slot, other)))) {
                touching.add(other);
            }
        }
    }

    private void push(int slot, int other) {
        float[] d = new float[Columns.MOTION];
        for (int column = 0; column < d.length; column++) {
            d[column] = offset(column, slot, other);
        }
        int mass = plan.columns().of(Particle.MASS);
        float share = mass == Columns.ABSENT
                ? 0.5f
                : storage.get(mass, other) / (storage.get(mass, slot) + storage.get(mass, other));
        float scale =
                spring.push(Vectors.square(d[0], d[1], d[2]), Vectors.dot(d[0], d[1], d[2], d[3], d[4], d[5]), share);
        for (int axis = 0; axis < Columns.AXES; axis++) {
            storage.set(Columns.VX + axis, slot, fma(scale, d[axis], storage.get(Columns.VX + axis, slot)));
        }
    }

    private float offset(int column, int slot, int other) {
        float difference = motion[column][slot] - motion[column][other];
        return column < plan.spans().size() ? plan.spans().get(column).nearest(difference) : difference;
    }
}
