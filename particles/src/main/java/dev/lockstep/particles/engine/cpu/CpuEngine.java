package dev.lockstep.particles.engine.cpu;

import dev.lockstep.particles.Layout;
import dev.lockstep.particles.engine.BallSteps;
import dev.lockstep.particles.engine.Fault;
import dev.lockstep.particles.engine.HostEngine;
import dev.lockstep.particles.physics.Leg;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.physics.StepPart;
import dev.lockstep.particles.state.Digest;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.HostMemory;
import dev.lockstep.runtime.host.Workers;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Steps particles on all CPU threads. The particles of a batch, first the living and then those yet to be born, are
 * split into chunks. A thread steps a chunk one tile at a time, and packs its survivors at the start of the chunk. The
 * gaps between the chunks are closed afterwards.
 */
public final class CpuEngine extends HostEngine {
    private static final int MAX_CHUNK = 128 * Tile.SIZE;
    private static final int CHUNKS_PER_THREAD = 4;

    private final Workers workers;
    private final FreeFall freeFall;
    private final @Nullable Tile[] tiles;
    private final @Nullable BallSteps balls;

    public CpuEngine(Plan plan, Layout layout, int threads) {
        super(affordable(plan, layout), layout);
        workers = new Workers(threads);
        freeFall = new FreeFall(plan, storage);
        tiles = new Tile[threads];
        balls = plan.spring().isPresent() ? new Balls() : null;
    }

    private static Plan affordable(Plan plan, Layout layout) {
        String what = "a system of " + plan.capacity() + " particles";
        if (plan.spring().isPresent() && plan.capacity() > SortedBalls.MAX_PARTICLES) {
            throw new UnavailableException(
                    "the CPU has memory for at most " + SortedBalls.MAX_PARTICLES + " colliding particles",
                    Remedy.USE_FEWER_PARTICLES,
                    Remedy.USE_GPU);
        }
        HostMemory.require(what, plan.bytes(layout), Long.MAX_VALUE);
        plan.grid().ifPresent(grid -> HostMemory.requireHeap(what, grid.bytes(plan.capacity())));
        return plan;
    }

    @Override
    public Optional<Fault> advance(Leg leg) {
        return balls == null ? pass(leg, 0, leg.steps(), StepPart.WHOLE) : balls.advance(leg);
    }

    /**
     * Runs the batch's steps in the range [from, to) in one pass over memory. A batch with births must be a single
     * pass.
     */
    private Optional<Fault> pass(Leg leg, int from, int to, StepPart part) {
        int total = count + leg.born();
        int share = Math.ceilDiv(total, CHUNKS_PER_THREAD * workers.threads() * Tile.SIZE) * Tile.SIZE;
        int chunk = Math.clamp(share, Tile.SIZE, MAX_CHUNK);

        int[] survivors = new int[Math.ceilDiv(total, chunk)];
        var pass = new Tile.Pass(leg, from, to, part, count, new AtomicLong(Fault.NONE));
        workers.forEach(survivors.length, (worker, index) -> {
            int start = index * chunk;
            int end = Math.min(total, start + chunk);
            int kept = part.kicks() && part.to() == 1
                    ? freeFall.step(start, Math.clamp(count, start, end), to - from) - start
                    : 0;
            for (int slot = start + kept; slot < end; slot += Tile.SIZE) {
                kept += tile(worker).run(pass, slot, Math.min(Tile.SIZE, end - slot), start + kept);
            }
            survivors[index] = kept;
        });
        count = Arrays.stream(survivors).sum();
        if (count < total) {
            workers.forEach(storage.placement().groups(), (_, group) -> closeGaps(group, survivors, chunk));
        }
        return Fault.of(pass.fault().get());
    }

    private Tile tile(int worker) {
        Tile tile = tiles[worker];
        if (tile == null) {
            tile = new Tile(plan, storage);
            tiles[worker] = tile;
        }
        return tile;
    }

    private void closeGaps(int group, int[] survivors, int chunk) {
        int end = 0;
        for (int index = 0; index < survivors.length; index++) {
            if (end < index * chunk) {
                storage.move(group, index * chunk, end, survivors[index]);
            }
            end += survivors[index];
        }
    }

    @Override
    public long digest() {
        var sum = new AtomicLong();
        workers.forEach(Math.ceilDiv(count, MAX_CHUNK), (_, index) -> {
            int start = index * MAX_CHUNK;
            sum.addAndGet(Digest.of(storage, start, Math.min(count, start + MAX_CHUNK)));
        });
        return sum.get();
    }

    private final class Balls extends CpuBallSteps {
        Balls() {
            super(plan, CpuEngine.this.storage, workers);
        }

        @Override
        protected int count() {
            return count;
        }

        @Override
        protected void move(Leg leg, int step, StepPart part) {
            report(pass(leg, step, step + 1, part));
        }
    }
}
