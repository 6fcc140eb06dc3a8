package dev.lockstep.particles.engine.cpu;

import dev.lockstep.particles.Layout;
import dev.lockstep.particles.engine.CollisionStepper;
import dev.lockstep.particles.engine.HostParticleEngine;
import dev.lockstep.particles.engine.StepFailure;
import dev.lockstep.particles.physics.StepPart;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.particles.plan.StepBatch;
import dev.lockstep.particles.state.ParticleDigest;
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
public final class CpuParticleEngine extends HostParticleEngine {
    private static final int MAX_CHUNK = 128 * ParticleTile.SIZE;
    private static final int CHUNKS_PER_THREAD = 4;

    private final Workers workers;
    private final GravityStepper gravityStepper;
    private final @Nullable ParticleTile[] tiles;
    private final @Nullable CollisionStepper balls;

    public CpuParticleEngine(SimulationPlan plan, Layout layout, int threads) {
        super(requireMemory(plan, layout), layout);
        workers = new Workers(threads);
        gravityStepper = new GravityStepper(plan, storage);
        tiles = new ParticleTile[threads];
        balls = plan.spring().isPresent() ? new TiledCollisionStepper() : null;
    }

    private static SimulationPlan requireMemory(SimulationPlan plan, Layout layout) {
        String what = "a system of " + plan.capacity() + " particles";
        if (plan.spring().isPresent() && plan.capacity() > CellList.MAX_PARTICLES) {
            throw new UnavailableException(
                    "the CPU has memory for at most " + CellList.MAX_PARTICLES + " colliding particles",
                    Remedy.USE_FEWER_PARTICLES,
                    Remedy.USE_GPU);
        }
        HostMemory.require(what, plan.bytes(layout), Long.MAX_VALUE);
        plan.grid().ifPresent(grid -> HostMemory.requireHeap(what, grid.bytes(plan.capacity())));
        return plan;
    }

    @Override
    public Optional<StepFailure> advance(StepBatch batch) {
        return balls == null ? pass(batch, 0, batch.steps(), StepPart.WHOLE) : balls.advance(batch);
    }

    /**
     * Runs the batch's steps in the range [from, to) in one pass over memory. A batch with births must be a single
     * pass.
     */
    private Optional<StepFailure> pass(StepBatch batch, int from, int to, StepPart part) {
        int total = count + batch.born();
        int perTask =
                Math.ceilDiv(total, CHUNKS_PER_THREAD * workers.threads() * ParticleTile.SIZE) * ParticleTile.SIZE;
        int chunk = Math.clamp(perTask, ParticleTile.SIZE, MAX_CHUNK);

        int[] survivors = new int[Math.ceilDiv(total, chunk)];
        var pass = new ParticleTile.Pass(batch, from, to, part, count, new AtomicLong(StepFailure.NONE));
        workers.forEach(survivors.length, (worker, index) -> {
            int start = index * chunk;
            int end = Math.min(total, start + chunk);
            int kept = part.appliesForces() && part.to() == 1
                    ? gravityStepper.step(start, Math.clamp(count, start, end), to - from) - start
                    : 0;
            for (int slot = start + kept; slot < end; slot += ParticleTile.SIZE) {
                kept += tile(worker).run(pass, slot, Math.min(ParticleTile.SIZE, end - slot), start + kept);
            }
            survivors[index] = kept;
        });
        count = Arrays.stream(survivors).sum();
        if (count < total) {
            workers.forEach(storage.storageMap().groups(), (_, group) -> closeGaps(group, survivors, chunk));
        }
        return StepFailure.of(pass.failure().get());
    }

    private ParticleTile tile(int worker) {
        ParticleTile tile = tiles[worker];
        if (tile == null) {
            tile = new ParticleTile(plan, storage);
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
            sum.addAndGet(ParticleDigest.of(storage, start, Math.min(count, start + MAX_CHUNK)));
        });
        return sum.get();
    }

    private final class TiledCollisionStepper extends CpuCollisionStepper {
        TiledCollisionStepper() {
            super(plan, CpuParticleEngine.this.storage, workers);
        }

        @Override
        protected int count() {
            return count;
        }

        @Override
        protected void move(StepBatch batch, int step, StepPart part) {
            report(pass(batch, step, step + 1, part));
        }
    }
}
