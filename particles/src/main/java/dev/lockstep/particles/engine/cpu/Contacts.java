package dev.lockstep.particles.engine.cpu;

import static java.lang.Math.fma;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.physics.Grid;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.physics.Spring;
import dev.lockstep.particles.state.Storage;
import dev.lockstep.particles.state.Vec;
import dev.lockstep.runtime.host.Workers;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Applies contact forces on the CPU. Each ball finds those that it touches in the 27 grid cells around it, and adds
 * their forces in slot order, which is also id order. The fixed order makes the sum reproducible.
 */
final class Contacts {
    private static final int CHUNK = SortedBalls.CHUNK;

    /**
     * The size of a search result: the ball itself, the maximum number of contacts, and one more to detect an overflow.
     */
    private static final int FOUND = Spring.MAX_CONTACTS + 2;

    private final Spring spring;
    private final Grid grid;
    private final Storage storage;
    private final SortedBalls balls;
    private final Workers workers;
    private final int mass;

    Contacts(Plan plan, Storage storage, SortedBalls balls, Workers workers) {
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
    int push(int count) {
        balls.sort(grid, count);
        var crowded = new AtomicBoolean();
        workers.forEach(Math.ceilDiv(count, CHUNK), (_, chunk) -> {
            if (crowded.get()) {
                return;
            }
            long[] found = new long[FOUND];
            for (int place = chunk * CHUNK; place < Math.min(count, (chunk + 1) * CHUNK); place++) {
                int touching = balls.find(grid, spring.diameter(), place, found);
                if (touching == FOUND) {
                    crowded.set(true);
                    return;
                }
                if (touching > 1) {
                    order(found, touching);
                    push(place, found, touching);
                }
            }
        });
        return crowded.get() ? firstCrowded() : -1;
    }

    /**
     * Finds the lowest slot with too many contacts. A search next to a dense cluster may scan the whole cluster. But
     * few balls can be there without having too many contacts themselves, so stopping at the first keeps the cost
     * linear.
     */
    private int firstCrowded() {
        long[] found = new long[FOUND];
        int slot = 0;
        while (balls.find(grid, spring.diameter(), balls.placeOf(slot), found) < FOUND) {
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

    private void push(int place, long[] found, int touching) {
        int slot = balls.slotAt(place);
        double vx = balls.value(3, place);
        double vy = balls.value(4, place);
        double vz = balls.value(5, place);
        for (int i = 0; i < touching; i++) {
            int other = (int) found[i];
            if (other == place) {
                continue;
            }
            double dx = balls.offset(0, place, other);
            double dy = balls.offset(1, place, other);
            double dz = balls.offset(2, place, other);
            if (Vec.square(dx, dy, dz) == 0) {
                Vec nudge = spring.nudge(slot, balls.slotAt(other));
                dx = nudge.x();
                dy = nudge.y();
                dz = nudge.z();
            }
            double parting = Vec.dot(
                    dx,
                    dy,
                    dz,
                    balls.offset(3, place, other),
                    balls.offset(4, place, other),
                    balls.offset(5, place, other));
            double scale = spring.push(
                    Vec.square(dx, dy, dz), parting, Spring.share(storage, mass, slot, balls.slotAt(other)));
            vx = fma(scale, dx, vx);
            vy = fma(scale, dy, vy);
            vz = fma(scale, dz, vz);
        }
        storage.set(3, slot, vx);
        storage.set(4, slot, vy);
        storage.set(5, slot, vz);
    }
}
