package dev.lockstep.particles.engine.cpu;

import static java.lang.Math.fma;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.physics.CellGrid;
import dev.lockstep.particles.physics.ContactSpring;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.particles.state.ParticleStorage;
import dev.lockstep.particles.state.Vec;
import dev.lockstep.runtime.host.Workers;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Applies contact forces on the CPU. Each ball finds those that it touches in the 27 grid cells around it, and adds
 * their forces in slot order, which is also id order. The fixed order makes the sum reproducible.
 */
final class CpuContacts {
    private static final int CHUNK = CellList.CHUNK;

    /**
     * The size of a search result: the ball itself, the maximum number of contacts, and one more to detect an overflow.
     */
    private static final int SEARCH_SIZE = ContactSpring.MAX_CONTACTS + 2;

    private final ContactSpring spring;
    private final CellGrid grid;
    private final ParticleStorage storage;
    private final CellList balls;
    private final Workers workers;
    private final int mass;

    CpuContacts(SimulationPlan plan, ParticleStorage storage, CellList balls, Workers workers) {
        this.spring = plan.spring().orElseThrow();
        this.grid = plan.grid().orElseThrow();
        this.storage = storage;
        this.balls = balls;
        this.workers = workers;
        mass = plan.columns().of(Particle.MASS);
    }

    /**
     * Applies the contact forces to the velocities. Returns the first slot with too many contacts, or −1 if there is
     * none.
     */
    int apply(int count) {
        balls.sort(grid, count);
        var overfull = new AtomicBoolean();
        workers.forEach(Math.ceilDiv(count, CHUNK), (_, chunk) -> {
            if (overfull.get()) {
                return;
            }
            long[] found = new long[SEARCH_SIZE];
            for (int sortedIndex = chunk * CHUNK; sortedIndex < Math.min(count, (chunk + 1) * CHUNK); sortedIndex++) {
                int touching = balls.find(grid, spring.diameter(), sortedIndex, found);
                if (touching == SEARCH_SIZE) {
                    overfull.set(true);
                    return;
                }
                if (touching > 1) {
                    order(found, touching);
                    apply(sortedIndex, found, touching);
                }
            }
        });
        return overfull.get() ? firstOverfull() : -1;
    }

    /**
     * Finds the lowest slot with too many contacts. A search next to a dense cluster may scan the whole cluster. But
     * few balls can be there without having too many contacts themselves, so stopping at the first keeps the cost
     * linear.
     */
    private int firstOverfull() {
        long[] found = new long[SEARCH_SIZE];
        int slot = 0;
        while (balls.find(grid, spring.diameter(), balls.sortedIndexOf(slot), found) < SEARCH_SIZE) {
            slot++;
        }
        return slot;
    }

    /**
     * Sorts the found balls by slot. Each entry becomes a key with the slot in its high half and the sorted index in
     * its low half.
     */
    private void order(long[] found, int touching) {
        for (int i = 0; i < touching; i++) {
            long key = (long) balls.slotAt((int) found[i]) << Integer.SIZE | found[i];
            int j = i;
            for (; j > 0 && found[j - 1] > key; j--) {
                found[j] = found[j - 1];
            }
            found[j] = key;
        }
    }

    private void apply(int sortedIndex, long[] found, int touching) {
        int slot = balls.slotAt(sortedIndex);
        double vx = balls.value(3, sortedIndex);
        double vy = balls.value(4, sortedIndex);
        double vz = balls.value(5, sortedIndex);
        for (int i = 0; i < touching; i++) {
            int other = (int) found[i];
            if (other == sortedIndex) {
                continue;
            }
            double dx = balls.offset(0, sortedIndex, other);
            double dy = balls.offset(1, sortedIndex, other);
            double dz = balls.offset(2, sortedIndex, other);
            if (Vec.square(dx, dy, dz) == 0) {
                Vec separationOffset = spring.separationOffset(slot, balls.slotAt(other));
                dx = separationOffset.x();
                dy = separationOffset.y();
                dz = separationOffset.z();
            }
            double rDotV = Vec.dot(
                    dx,
                    dy,
                    dz,
                    balls.offset(3, sortedIndex, other),
                    balls.offset(4, sortedIndex, other),
                    balls.offset(5, sortedIndex, other));
            double scale = spring.push(
                    Vec.square(dx, dy, dz),
                    rDotV,
                    ContactSpring.massFraction(storage, mass, slot, balls.slotAt(other)));
            vx = fma(scale, dx, vx);
            vy = fma(scale, dy, vy);
            vz = fma(scale, dz, vz);
        }
        storage.set(3, slot, vx);
        storage.set(4, slot, vy);
        storage.set(5, slot, vz);
    }
}
