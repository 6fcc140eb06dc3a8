package dev.lockstep.life.format.read;

import dev.lockstep.io.TextInput;
import dev.lockstep.life.cells.Cells;
import java.io.IOException;
import java.math.BigInteger;

/** Reads a picture with a character for each cell, such as a {@code .cells} file. */
final class PlaintextReader {
    private PlaintextReader() {}

    static Cells read(Reading reading) throws IOException {
        var canvas = new Canvas(reading.input());
        long y = 0;
        long width = 0;
        long height = 0;
        while (reading.nextLine()) {
            switch (reading.first()) {
                case '!' -> reading.commentOrName(reading.text().substring(1));
                case '#' -> reading.hashLine(reading.text());
                // An empty line is a row, but not above the first one that is drawn.
                case Reading.BLANK -> y += height > 0 ? 1 : 0;
                default -> {
                    if (height == 0) {
                        reading.warnOfTitle();
                    }
                    width = Math.max(width, row(reading, canvas, 0, y));
                    height = ++y;
                }
            }
        }
        if (height == 0) {
            throw reading.error("the file holds no pattern, only comments");
        }
        return reading.centre(canvas.build(), BigInteger.valueOf(width), BigInteger.valueOf(height));
    }

    /** Draws the current line from (left, y), and returns how many cells it has. */
    static long row(Reading reading, Canvas canvas, long left, long y) throws IOException {
        TextInput input = reading.input();
        long x = left;
        boolean gap = false;
        do {
            String text = Pasted.clean(input.text(input.start(), Integer.MAX_VALUE));
            for (int i = 0; i < text.length(); i++) {
                switch (text.charAt(i)) {
                    case '.' -> x++;
                    case 'O', 'o', '*', 'X' -> canvas.run(x++, y, 1, 1);
                    default -> {
                        if (!Pasted.isBlank(text.charAt(i))) {
                            throw reading.error("unexpected " + Pasted.quote(Character.toString(text.codePointAt(i)))
                                    + " in a row of cells, where . is dead and O or * is alive");
                        }
                        gap = true;
                    }
                }
            }
        } while (input.nextPiece());
        if (gap) {
            throw reading.error(
                    "a row has spaces between its cells; write . for a dead cell, and nothing between cells");
        }
        return x - left;
    }
}
