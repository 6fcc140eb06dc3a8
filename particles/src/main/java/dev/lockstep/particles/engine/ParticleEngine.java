package dev.lockstep.particles.engine;

import dev.lockstep.particles.draw.DrawSettings;
import dev.lockstep.particles.draw.ParticleCanvas;
import dev.lockstep.particles.plan.StepBatch;
import dev.lockstep.particles.state.ParticleStorage;
import java.lang.foreign.MemorySegment;
import java.util.Optional;

/**
 * Holds particles in id order, and steps them. A step applies, in this order: contacts, births, forces,
 * {@code v += a·dt}, {@code x += v·dt}, walls, periodic boundaries, ageing and deaths.
 */
public interface ParticleEngine extends AutoCloseable {
    /**
     * Replaces all particles with the first {@code count} of a storage, which must have the plan's columns and the
     * engine's layout.
     */
    void load(ParticleStorage from, int count);

    /** Runs a batch of steps. After a failure, the state of the particles is undefined. */
    Optional<StepFailure> advance(StepBatch batch);

    int count();

    long digest();

    /** Copies all particles to a storage of the kind that {@link #load} takes. */
    void save(ParticleStorage to);

    /** Draws the particles on the engine's own device, and returns the canvas's frame. */
    MemorySegment draw(DrawSettings settings, ParticleCanvas canvas);

    long word(int column, int slot);

    void setWord(int column, int slot, long word);

    @Override
    void close();
}
