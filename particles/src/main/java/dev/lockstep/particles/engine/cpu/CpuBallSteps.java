package dev.lockstep.particles.engine.cpu;

import dev.lockstep.particles.engine.Fault;
import dev.lockstep.particles.engine.HostBallSteps;
import dev.lockstep.particles.physics.Grid;
import dev.lockstep.particles.physics.Impact;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Storage;
import dev.lockstep.particles.state.Vec;
import dev.lockstep.runtime.host.HostMemory;
import dev.lockstep.runtime.host.Workers;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.IntToLongFunction;

/** Computes the contacts and impacts of balls on all CPU threads. The engine's subclass supplies the move. */
abstract class CpuBallSteps extends HostBallSteps {
    private static final int CHUNK = SortedBalls.CHUNK;

    /**
     * The size of a search result: the ball itself, the maximum number of neighbours, and one more to detect an
     * overflow.
     */
    private static final int FOUND = Impact.MAX_NEIGHBOURS + 2;

    private final Workers workers;
    private final SortedBalls balls;
    private final Contacts contacts;
    private final Grid wideGrid;
    private final int capacity;

    /**
     * Each slot's proposal in this round, and whether it searches. Both are allocated only when a ball first becomes
     * fast.
     */
    private AtomicLongArray offers = new AtomicLongArray(0);

    private boolean[] searching = {};

    CpuBallSteps(Plan plan, Storage storage, Workers workers) {
        super(plan, storage);
        this.workers = workers;
        balls = new SortedBalls(plan, storage, workers);
        contacts = new Contacts(plan, storage, balls, workers);
        wideGrid = Grid.of(plan, impact.reach());
        capacity = plan.capacity();
    }

    @Override
    protected final void pushContacts(int step) {
        int crowded = contacts.push(count());
        if (crowded >= 0) {
            report(Optional.of(new Fault(step, Fault.Cause.CROWDED, id(crowded))));
        }
    }

    @Override
    protected final long fastest(boolean relative) {
        Vec common = common(relative);
        var most = new AtomicLong();
        inChunks((from, to) -> most.accumulateAndGet(fastest(common, from, to), Math::max));
        return most.get();
    }

    @Override
    protected final boolean bounce(boolean first, boolean relative, double seconds) {
        if (searching.length == 0) {
            HostMemory.requireHeap("the impacts of " + capacity + " balls", (Long.BYTES + 1L) * capacity);
            offers = new AtomicLongArray(capacity);
            searching = new boolean[capacity];
        }
        Vec common = common(relative);
        inChunks((from, to) -> {
            for (int slot = from; slot < to; slot++) {
                searching[slot] = first
                        ? impact.searches(storage.vector(Columns.VX, slot).minus(common))
                        : offers.getPlain(slot) != Impact.NO_OFFER;
                offers.setPlain(slot, Impact.NO_OFFER);
            }
        });
        if (first) {
            balls.sort(wideGrid, count());
        }
        var any = new AtomicBoolean();
        inChunks((from, to) -> {
            long[] found = new long[FOUND];
            for (int i = from; i < to; i++) {
                // Many balls search in the first round, and sorted order keeps their neighbours in the cache. Few
                // search in later rounds, and slot order finds those faster.
                int slot = first ? balls.slotAt(i) : i;
                if (searching[slot] && offer(slot, first ? i : balls.placeOf(i), found, seconds)) {
                    any.setOpaque(true);
                }
            }
        });
        if (any.get()) {
            IntToLongFunction offered = offers::getPlain;
            inChunks((from, to) -> {
                for (int slot = from; slot < to; slot++) {
                    accept(slot, offered);
                }
            });
            inChunks((from, to) -> {
                for (int slot = from; slot < to; slot++) {
                    if (offers.getPlain(slot) != Impact.NO_OFFER) {
                        balls.copyVelocity(slot);
                    }
                }
            });
        }
        return any.get();
    }

    /** Proposes a ball's earliest impact to both balls, and returns whether it has one. */
    private boolean offer(int slot, int place, long[] found, double seconds) {
        int near = balls.find(wideGrid, impact.reach(), place, found);
        long best = Impact.NO_OFFER;
        for (int i = 0; near < FOUND && i < near; i++) {
            int at = (int) found[i];
            int other = balls.slotAt(at);
            double time = impact.time(
                    balls.offset(0, place, at),
                    balls.offset(1, place, at),
                    balls.offset(2, place, at),
                    balls.offset(3, place, at),
                    balls.offset(4, place, at),
                    balls.offset(5, place, at));
            best = time <= seconds ? Math.min(best, Impact.offer(time, other)) : best;
        }
        if (best == Impact.NO_OFFER) {
            return false;
        }
        offers.accumulateAndGet(slot, best, Math::min);
        offers.accumulateAndGet((int) best, Impact.mirrored(best, slot), Math::min);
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
