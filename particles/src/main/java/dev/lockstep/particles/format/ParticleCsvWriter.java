package dev.lockstep.particles.format;

import dev.lockstep.io.table.TableWriter;
import dev.lockstep.particles.Attributes;
import dev.lockstep.particles.state.Labels;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.RunState;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;

/** Writes a CSV row for each particle: its position, velocity, attributes and labels, and its id if ids are stored. */
public final class ParticleCsvWriter {
    private ParticleCsvWriter() {}

    public static void write(RunState state, OutputStream out) throws IOException {
        ParticleColumns columns = state.columns();
        Labels labels = state.labels();
        var table = new TableWriter(out);
        for (int column = 0; column < columns.doubles(); column++) {
            table.text(columns.name(column));
        }
        var names = new HashSet<>(columns.attributes());
        labels.titles().forEach(title -> table.text(XyzWriter.unique(title, names)));
        if (columns.ids()) {
            table.text(Attributes.ID);
        }
        table.endRow();
        for (int slot = 0; slot < state.count(); slot++) {
            for (int column = 0; column < columns.doubles(); column++) {
                double value = state.storage().get(column, slot);
                if (Double.isInfinite(value)) {
                    table.text("inf");
                } else if (value != 0 && value == (double) (long) value && Math.abs(value) < 0x1p63) {
                    table.number((long) value);
                } else {
                    table.number(value);
                }
            }
            for (int label = 0; label < labels.titles().size(); label++) {
                table.text(labels.text(label, state.storage().id(slot)));
            }
            if (columns.ids()) {
                table.number(state.storage().id(slot));
            }
            table.endRow();
        }
        table.flush();
    }
}
