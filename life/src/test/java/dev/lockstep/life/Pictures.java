package dev.lockstep.life;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Patterns as plain sets of cells, for tests that must share no code with the analysis. */
final class Pictures {
    record Cell(int x, int y) implements Comparable<Cell> {
        @Override
        public int compareTo(Cell other) {
            return y != other.y ? Integer.compare(y, other.y) : Integer.compare(x, other.x);
        }
    }

    private Pictures() {}

    static SortedSet<Cell> cells(Pattern pattern) {
        var text = new ByteArrayOutputStream();
        try {
            pattern.write(text, Format.LIFE_106);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString(UTF_8)
                .lines()
                .filter(line -> line.matches("-?[0-9]+ -?[0-9]+"))
                .map(line -> line.split(" ", -1))
                .map(xy -> new Cell(Integer.parseInt(xy[0]), Integer.parseInt(xy[1])))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    static Pattern pattern(Set<Cell> cells, Rule rule) throws IOException {
        return Pattern.parse(
                cells.stream()
                        .map(cell -> cell.x + " " + cell.y + "\n")
                        .collect(Collectors.joining("", "#Life 1.06\n", "")),
                ReadOptions.DEFAULT.withRule(rule));
    }

    /** Returns the cells in one of the eight orientations. */
    static SortedSet<Cell> turned(Set<Cell> cells, int way) {
        return cells.stream()
                .map(cell -> {
                    int x = way % 2 == 0 ? cell.x : -cell.x;
                    int y = way / 2 % 2 == 0 ? cell.y : -cell.y;
                    return way < 4 ? new Cell(x, y) : new Cell(y, x);
                })
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Returns the cells, moved so that the first of them is at the given position. */
    static SortedSet<Cell> startingAt(SortedSet<Cell> cells, Cell place) {
        Cell first = cells.first();
        return cells.stream()
                .map(cell -> new Cell(cell.x - first.x + place.x, cell.y - first.y + place.y))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
