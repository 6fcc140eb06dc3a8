package dev.lockstep.particles.state;

import dev.lockstep.particles.Layout;
import dev.lockstep.particles.Scene;
import java.math.BigDecimal;

/**
 * A run's whole state in host memory, with {@code count} particles in id order. It owns the storage.
 *
 * @param capacity the number of particles that the run has room for
 * @param substeps the number of equal substeps in a step
 */
public record Frame(Storage storage, int count, Scene scene, Clock clock, int capacity, int substeps, Labels labels)
        implements AutoCloseable {
    /** Wraps particles that do not belong to a run yet. */
    public static Frame loose(Storage storage, int count, Labels labels) {
        long nextId = count == 0 ? 0 : storage.id(count - 1) + 1;
        return new Frame(
                storage, count, Scene.builder().build(), new Clock(0, 0, nextId, 0), Math.max(1, count), 1, labels);
    }

    public Columns columns() {
        return storage.columns();
    }

    public double time() {
        return time(scene.dt(), clock.step());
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
    public Storage rearranged(Columns columns, Layout layout, Scene defaults) {
        var copy = new Storage(new Placement(columns, layout, count));
        for (int column = 0; column < columns.doubles(); column++) {
            String name = columns.name(column);
            int source = column < Columns.MOTION ? column : columns().of(name);
            double fallback = defaults.preciseAttributes().getOrDefault(name, Attributes.fallback(name));
            for (int slot = 0; slot < count; slot++) {
                copy.set(column, slot, source == Columns.ABSENT ? fallback : storage.get(source, slot));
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
