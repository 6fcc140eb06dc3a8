package dev.lockstep.particles.engine;

import dev.lockstep.particles.Layout;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.SceneException;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Placement;
import dev.lockstep.particles.state.Storage;
import java.util.Optional;

/** Reads and writes individual particles of an engine, one word at a time. */
public record Lookup(Engine engine, Columns columns) {
    public Optional<Particle> get(long id) {
        int slot = slotOf(id);
        if (slot < 0) {
            return Optional.empty();
        }
        try (Storage one = fetch(slot, id)) {
            return Optional.of(one.particle(0));
        }
    }

    public void set(Particle particle) {
        int slot = slotOf(particle.id());
        if (slot < 0) {
            throw new SceneException("no living particle has the id " + particle.id());
        }
        try (Storage one = fetch(slot, particle.id())) {
            one.set(0, particle);
            for (int column = 0; column < columns.doubles(); column++) {
                engine.setWord(column, slot, one.word(column, 0));
            }
        }
    }

    private Storage fetch(int slot, long id) {
        var one = new Storage(new Placement(new Columns(columns.attributes(), true), Layout.AOS, 1));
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
