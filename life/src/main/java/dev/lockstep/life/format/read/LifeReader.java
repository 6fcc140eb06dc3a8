package dev.lockstep.life.format.read;

import dev.lockstep.io.ContentException;
import dev.lockstep.life.cells.Cells;
import java.io.IOException;

/** Reads Life 1.05, which draws blocks of cells, and Life 1.06, which lists them. Files in the wild mix the two. */
final class LifeReader {
    private final ReadState reading;
    private final RunCollector canvas;
    private final long[] point = new long[2];

    // Where the next row of the current block starts.
    private long left;
    private long y;

    LifeReader(ReadState reading) {
        this.reading = reading;
        canvas = new RunCollector(reading.input());
    }

    Cells read() throws IOException {
        while (reading.nextLine()) {
            switch (reading.first()) {
                case ReadState.BLANK -> {}
                case '#' -> hashLine(reading.text());
                case '!' -> reading.commentOrName(reading.text().substring(1));
                case '.', '*', 'O', 'o' -> PlaintextReader.row(reading, canvas, left, y++);
                default -> {
                    IntegerFields.parse(reading, reading.text(), point, "a cell's 'x y', or a row of . and *");
                    canvas.run(point[0], point[1], 1, 1);
                }
            }
        }
        return canvas.build();
    }

    private void hashLine(String line) throws ContentException {
        if (ReadState.hasTag(line, "#P")) {
            String corner = ReadState.afterTag(line);
            IntegerFields.parse(reading, corner.isEmpty() ? "0 0" : corner, point, "a block's 'x y' after #P");
            left = point[0];
            y = point[1];
        } else if (ReadState.hasTag(line, "#R")) {
            reading.rule(ReadState.afterTag(line));
        } else if (ReadState.hasTag(line, "#D")) {
            reading.commentOrName(ReadState.afterTag(line));
        } else if (line.equals("#N")) {
            reading.rule("B3/S23");
        } else if (!line.regionMatches(true, 0, "#Life", 0, "#Life".length())) {
            reading.hashLine(line);
        }
    }
}
