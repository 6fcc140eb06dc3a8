package dev.lockstep.particles.engine.cpu;

import dev.lockstep.particles.engine.HostCollisionStepper;
import dev.lockstep.particles.engine.StepFailure;
import dev.lockstep.particles.physics.CellGrid;
import dev.lockstep.particles.physics.HardSphereImpact;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.ParticleStorage;
import dev.lockstep.particles.state.Vec;
import dev.lockstep.runtime.host.HostMemory;
import dev.lockstep.runtime.host.Workers;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.IntToLongFunction;

/** Computes the contacts and impacts of balls on all CPU threads. The engine's subclass supplies the move. */
abstract class CpuCollisionStepper extends HostCollisionStepper {
    private static final int CHUNK = CellList.CHUNK;

    /**
     * The size of a search result: the ball itself, the maximum number of neighbours, and one more to detect an
     * overflow.
     */
    private static final int SEARCH_SIZE = HardSphereImpact.MAX_NEIGHBOURS + 2;

    private final Workers workers;
    private final CellList balls;
    private final CpuContacts contacts;
    private final CellGrid wideGrid;
    private final int capacity;

    /**
     * Each slot's proposal in this round, and whether it searches. Both are allocated only when a ball first becomes
     * fast.
     */
    private AtomicLongArray proposals = new AtomicLongArray(0);

    private boolean[] searching = {};

    CpuCollisionStepper(SimulationPlan plan, ParticleStorage storage, Workers workers) {
        super(plan, storage);
        this.workers = workers;
        balls = new CellList(plan, storage, workers);
        contacts = new CpuContacts(plan, storage, balls, workers);
        wideGrid = plan.grid(impact.cutoff());
        capacity = plan.capacity();
    }

    @Override
    protected final void applyContacts(int step) {
        int overfull = contacts.apply(count());
        if (overfull >= 0) {
            report(Optional.of(new StepFailure(step, StepFailure.Cause.TOO_MANY_CONTACTS, id(overfull))));
        }
    }

    @Override
    protected final long maxSpeedKey(boolean relative) {
        Vec referenceVelocity = referenceVelocity(relative);
        var maximum = new AtomicLong();
        inChunks((from, to) -> maximum.accumulateAndGet(maxSpeedKey(referenceVelocity, from, to), Math::max));
        return maximum.get();
    }

    @Override
    protected final boolean resolveImpacts(boolean first, boolean relative, double seconds) {
        if (searching.length == 0) {
            HostMemory.requireHeap("the impacts of " + capacity + " balls", (Long.BYTES + 1L) * capacity);
            proposals = new AtomicLongArray(capacity);
            searching = new boolean[capacity];
        }
        Vec referenceVelocity = referenceVelocity(relative);
        inChunks((from, to) -> {
            for (int slot = from; slot < to; slot++) {
                searching[slot] = first
                        ? impact.isFast(storage.vector(ParticleColumns.VX, slot).minus(referenceVelocity))
                        : proposals.getPlain(slot) != HardSphereImpact.NO_PROPOSAL;
                proposals.setPlain(slot, HardSphereImpact.NO_PROPOSAL);
            }
        });
        if (first) {
            balls.sort(wideGrid, count());
        }
        var any = new AtomicBoolean();
        inChunks((from, to) -> {
            long[] found = new long[SEARCH_SIZE];
            for (int i = from; i < to; i++) {
                // Many balls search in the first round, and sorted order keeps their neighbours in the cache. Few
                // search in later rounds, and slot order finds those faster.
                int slot = first ? balls.slotAt(i) : i;
                if (searching[slot] && propose(slot, first ? i : balls.sortedIndexOf(i), found, seconds)) {
                    any.setOpaque(true);
                }
            }
        });
        if (any.get()) {
            IntToLongFunction proposed = proposals::getPlain;
            inChunks((from, to) -> {
                for (int slot = from; slot < to; slot++) {
                    resolveImpact(slot, proposed);
                }
            });
            inChunks((from, to) -> {
                for (int slot = from; slot < to; slot++) {
                    if (proposals.getPlain(slot) != HardSphereImpact.NO_PROPOSAL) {
                        balls.copyVelocity(slot);
                    }
                }
            });
        }
        return any.get();
    }

    /** Proposes a ball's earliest impact to both balls, and returns whether it has one. */
    private boolean propose(int slot, int sortedIndex, long[] found, double seconds) {
        int near = balls.find(wideGrid, impact.cutoff(), sortedIndex, found);
        long best = HardSphereImpact.NO_PROPOSAL;
        for (int i = 0; near < SEARCH_SIZE && i < near; i++) {
            int at = (int) found[i];
            int other = balls.slotAt(at);
            double time = impact.time(
                    balls.offset(0, sortedIndex, at),
                    balls.offset(1, sortedIndex, at),
                    balls.offset(2, sortedIndex, at),
                    balls.offset(3, sortedIndex, at),
                    balls.offset(4, sortedIndex, at),
                    balls.offset(5, sortedIndex, at));
            best = time <= seconds ? Math.min(best, HardSphereImpact.proposal(time, other)) : best;
        }
        if (best == HardSphereImpact.NO_PROPOSAL) {
            return false;
        }
        proposals.accumulateAndGet(slot, best, Math::min);
        proposals.accumulateAndGet((int) best, HardSphereImpact.mirrored(best, slot), Math::min);
        return true;
    }

    private interface Chunk {
        void run(int from, int to);
    }

    private void inChunks(Chunk chunk) {
        int count = count();
        workers.forEach(
                Math.ceilDiv(count, CHUNK),
                (_, index) -> chunk.run(index * CHUNK, Math.min(count, (index + 1) * CHUNK)));
    }
}
