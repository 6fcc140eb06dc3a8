package dev.lockstep.particles.engine;

import dev.lockstep.particles.Layout;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.SceneException;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.ParticleStorage;
import dev.lockstep.particles.state.StorageMap;
import dev.lockstep.particles.state.Vec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/** Reads and writes individual particles of an engine, one word at a time. */
public record ParticleAccess(ParticleEngine engine, ParticleColumns columns) {
    public Optional<Particle> get(long id) {
        int slot = slotOf(id);
        if (slot < 0) {
            return Optional.empty();
        }
        try (ParticleStorage one = fetch(slot, id)) {
            return Optional.of(one.particle(0));
        }
    }

    public void set(Particle particle) {
        int slot = slotOf(particle.id());
        if (slot < 0) {
            throw new SceneException("no living particle has the id " + particle.id());
        }
        try (ParticleStorage one = fetch(slot, particle.id())) {
            one.set(0, particle);
            for (int column = 0; column < columns.doubles(); column++) {
                engine.setWord(column, slot, one.word(column, 0));
            }
        }
    }

    /** Returns up to {@code maxCount} particles from evenly spaced slots, with new ids that count from 0. */
    public List<Particle> sample(int maxCount) {
        int count = Math.min(maxCount, engine.count());
        var sample = new ArrayList<Particle>();
        double[] values = new double[columns.doubles()];
        for (int i = 0; i < count; i++) {
            var attributes = new LinkedHashMap<String, Double>();
            int slot = (int) ((long) i * (engine.count() - 1) / Math.max(1, count - 1));
            for (int column = 0; column < values.length; column++) {
                values[column] = Double.longBitsToDouble(engine.word(column, slot));
                if (column >= ParticleColumns.MOTION) {
                    attributes.put(columns.name(column), values[column]);
                }
            }
            sample.add(new Particle(
                    i,
                    Vec.of(values, ParticleColumns.X).checked(),
                    Vec.of(values, ParticleColumns.VX).checked(),
                    attributes));
        }
        return sample;
    }

    private ParticleStorage fetch(int slot, long id) {
        var one = new ParticleStorage(new StorageMap(new ParticleColumns(columns.attributes(), true), Layout.AOS, 1));
        one.setId(0, id);
        for (int column = 0; column < columns.doubles(); column++) {
            one.setWord(column, 0, engine.word(column, slot));
        }
        return one;
    }

    private int slotOf(long id) {
        int low = 0;
        int high = engine.count() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            long found = columns.ids() ? engine.word(columns.doubles(), middle) : middle;
            if (found == id) {
                return middle;
            }
            if (found < id) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -1;
    }
}
