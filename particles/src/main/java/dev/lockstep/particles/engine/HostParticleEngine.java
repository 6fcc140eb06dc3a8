package dev.lockstep.particles.engine;

import dev.lockstep.particles.Layout;
import dev.lockstep.particles.draw.DrawSettings;
import dev.lockstep.particles.draw.ParticleCanvas;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.particles.state.ParticleStorage;
import dev.lockstep.particles.state.StorageMap;
import java.lang.foreign.MemorySegment;

/** An engine whose particles lie in host memory. */
public abstract class HostParticleEngine implements ParticleEngine {
    protected final SimulationPlan plan;
    protected final ParticleStorage storage;
    protected int count;

    protected HostParticleEngine(SimulationPlan plan, Layout layout) {
        this.plan = plan;
        this.storage = new ParticleStorage(new StorageMap(plan.columns(), layout, plan.capacity()));
    }

    @Override
    public final void load(ParticleStorage from, int particles) {
        from.copyTo(storage, particles);
        count = particles;
    }

    @Override
    public final int count() {
        return count;
    }

    @Override
    public final void save(ParticleStorage to) {
        storage.copyTo(to, count);
    }

    @Override
    public final MemorySegment draw(DrawSettings settings, ParticleCanvas canvas) {
        return canvas.draw(settings, storage, count);
    }

    @Override
    public final long word(int column, int slot) {
        return storage.word(column, slot);
    }

    @Override
    public final void setWord(int column, int slot, long word) {
        storage.setWord(column, slot, word);
    }

    @Override
    public final void close() {
        storage.close();
    }
}
