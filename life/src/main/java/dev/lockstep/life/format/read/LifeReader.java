package dev.lockstep.life.format.read;

import dev.lockstep.io.ContentException;
import dev.lockstep.life.cells.Cells;
import java.io.IOException;

/**
 * Reads Life 1.05, which draws blocks of cells, and Life 1.06, which lists coordinates. One class reads both, because
 * real files mix the two.
 */
final class LifeReader {
    private final ReadState file;
    private final RunCollector collector;
    private final long[] point = new long[2];

    // Where the next row of the current block starts.
    private long left;
    private long y;

    LifeReader(ReadState file) {
        this.file = file;
        collector = new RunCollector(file.input());
    }

    Cells read() throws IOException {
        while (file.nextLine()) {
            switch (file.first()) {
                case ReadState.BLANK -> {}
                case '#' -> hashLine(file.text());
                case '!' -> file.commentOrName(file.text().substring(1));
                case '.', '*', 'O', 'o' -> PlaintextReader.row(file, collector, left, y++);
                default -> {
                    IntegerFields.parse(file, file.text(), point, "a cell's 'x y', or a row of . and *");
                    collector.run(point[0], point[1], 1, 1);
                }
            }
        }
        return collector.build();
    }

    private void hashLine(String line) throws ContentException {
        if (ReadState.hasTag(line, "#P")) {
            String corner = ReadState.afterTag(line);
            IntegerFields.parse(file, corner.isEmpty() ? "0 0" : corner, point, "a block's 'x y' after #P");
            left = point[0];
            y = point[1];
        } else if (ReadState.hasTag(line, "#R")) {
            file.rule(ReadState.afterTag(line));
        } else if (ReadState.hasTag(line, "#D")) {
            file.commentOrName(ReadState.afterTag(line));
        } else if (line.equals("#N")) {
            file.rule("B3/S23");
        } else if (!line.regionMatches(true, 0, "#Life", 0, "#Life".length())) {
            file.hashLine(line);
        }
    }
}
