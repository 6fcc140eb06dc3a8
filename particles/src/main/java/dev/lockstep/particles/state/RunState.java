package dev.lockstep.particles.state;

import dev.lockstep.particles.Attributes;
import dev.lockstep.particles.Layout;
import dev.lockstep.particles.scene.SceneSpec;
import java.math.BigDecimal;

/**
 * A run's whole state in host memory, with {@code count} particles in id order. It owns the storage.
 *
 * @param capacity the number of particles that the run has room for
 * @param substeps the number of equal substeps in a step
 */
public record RunState(
        ParticleStorage storage,
        int count,
        SceneSpec scene,
        RunCounters counters,
        int capacity,
        int substeps,
        Labels labels)
        implements AutoCloseable {
    /** Wraps particles that do not belong to a run yet. */
    public static RunState withoutRun(ParticleStorage storage, int count, Labels labels) {
        long nextId = count == 0 ? 0 : storage.id(count - 1) + 1;
        return new RunState(
                storage, count, SceneSpec.EMPTY, new RunCounters(0, 0, nextId, 0), Math.max(1, count), 1, labels);
    }

    public ParticleColumns columns() {
        return storage.columns();
    }

    public double time() {
        return time(scene.dt(), counters.step());
    }

    /**
     * Returns the simulated seconds after a number of steps. It is computed in decimal, so three steps of 0.1 make 0.3.
     */
    public static double time(double dt, long steps) {
        return BigDecimal.valueOf(dt).multiply(BigDecimal.valueOf(steps)).doubleValue();
    }

    /**
     * Copies the particles to a storage with other columns or another layout. New columns get the scene's default
     * values.
     */
    public ParticleStorage rearranged(ParticleColumns columns, Layout layout, SceneSpec defaults) {
        var copy = new ParticleStorage(new StorageMap(columns, layout, count));
        for (int column = 0; column < columns.doubles(); column++) {
            String name = columns.name(column);
            int source = column < ParticleColumns.MOTION ? column : columns().of(name);
            double defaultValue = defaults.attributes().getOrDefault(name, Attributes.defaultValue(name));
            for (int slot = 0; slot < count; slot++) {
                copy.set(column, slot, source == ParticleColumns.ABSENT ? defaultValue : storage.get(source, slot));
            }
        }
        for (int slot = 0; slot < count; slot++) {
            copy.setId(slot, storage.id(slot));
        }
        return copy;
    }

    @Override
    public void close() {
        storage.close();
    }
}
