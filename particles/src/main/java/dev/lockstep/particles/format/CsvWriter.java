package dev.lockstep.particles.format;

import dev.lockstep.io.table.TableWriter;
import dev.lockstep.particles.state.Attributes;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Frame;
import dev.lockstep.particles.state.Labels;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;

/** Writes a CSV row for each particle: its position, velocity, attributes and labels, and its id if ids are stored. */
public final class CsvWriter {
    private CsvWriter() {}

    public static void write(Frame frame, OutputStream out) throws IOException {
        Columns columns = frame.columns();
        Labels labels = frame.labels();
        var table = new TableWriter(out);
        for (int column = 0; column < columns.doubles(); column++) {
            table.text(columns.name(column));
        }
        var names = new HashSet<>(columns.attributes());
        labels.titles().forEach(title -> table.text(Xyz.unique(title, names)));
        if (columns.ids()) {
            table.text(Attributes.ID);
        }
        table.endRow();
        for (int slot = 0; slot < frame.count(); slot++) {
            for (int column = 0; column < columns.doubles(); column++) {
                double value = frame.storage().get(column, slot);
                if (Double.isInfinite(value)) {
                    table.text("inf");
                } else if (value != 0 && value == (double) (long) value && Math.abs(value) < 0x1p63) {
                    table.number((long) value);
                } else {
                    table.number(value);
                }
            }
            for (int label = 0; label < labels.titles().size(); label++) {
                table.text(labels.text(label, frame.storage().id(slot)));
            }
            if (columns.ids()) {
                table.number(frame.storage().id(slot));
            }
            table.endRow();
        }
        table.flush();
    }
}
