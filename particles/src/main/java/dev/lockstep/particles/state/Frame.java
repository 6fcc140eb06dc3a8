package dev.lockstep.particles.state;

import dev.lockstep.particles.Layout;
import dev.lockstep.particles.Scene;
import java.math.BigDecimal;

/**
 * A run's whole state on the host: so many particles, in the order of their ids. It owns the storage.
 *
 * @param capacity the most particles that the run may have
 */
public record Frame(Storage storage, int count, Scene scene, Clock clock, int capacity) implements AutoCloseable {
    /** Particles that belong to no run yet. */
    public static Frame loose(Storage storage, int count) {
        long nextId = count == 0 ? 0 : storage.id(count - 1) + 1;
        return new Frame(storage, count, Scene.builder().build(), new Clock(0, 0, nextId, 0), Math.max(1, count));
    }

    public Columns columns() {
        return storage.columns();
    }

    public double time() {
        return BigDecimal.valueOf(scene.dt())
                .multiply(BigDecimal.valueOf(clock.step()))
                .doubleValue();
    }

    /** A copy of the particles in other columns or another layout. New columns take the scene's values. */
    public Storage rearranged(Columns columns, Layout layout, Scene defaults) {
        var copy = new Storage(new Placement(columns, layout, count));
        for (int column = 0; column < columns.floats(); column++) {
            String name = columns.name(column);
            int source = column < Columns.MOTION ? column : columns().of(name);
            float fallback = defaults.attributes().getOrDefault(name, Attributes.fallback(name));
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
