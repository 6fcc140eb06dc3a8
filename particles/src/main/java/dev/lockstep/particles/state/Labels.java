package dev.lockstep.particles.state;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The text columns that came with a run's initial particles, such as their names. They stay on the host, and are looked
 * up by id.
 *
 * @param rows in the order of their ids
 */
public record Labels(List<String> titles, List<Row> rows) {
    private static final Comparator<Row> BY_ID = Comparator.comparingLong(Row::id);

    public static final Labels NONE = new Labels(List.of(), List.of());

    /** One particle's text, with a cell for each title. */
    public record Row(long id, List<String> cells) {}

    public Labels {
        titles = List.copyOf(titles);
        rows = rows.stream().sorted(BY_ID).toList();
    }

    /** Returns a particle's text in a column. It is empty for a particle that was born during the run. */
    public String text(int column, long id) {
        int index = Collections.binarySearch(rows, new Row(id, List.of()), BY_ID);
        return index < 0 ? "" : rows.get(index).cells().get(column);
    }
}
