package dev.lockstep.life.format.read;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.TextInput;
import dev.lockstep.life.cells.Cells;
import java.io.IOException;
import java.math.BigInteger;

/** Reads a picture with a character for each cell, such as a {@code .cells} file. */
final class PlaintextReader {
    private PlaintextReader() {}

    static Cells read(ReadState reading) throws IOException {
        var canvas = new RunCollector(reading.input());
        long y = 0;
        long width = 0;
        long height = 0;
        var indents = new Indents();
        while (reading.nextLine()) {
            switch (reading.first()) {
                case '!' -> reading.commentOrName(reading.text().substring(1));
                case '#' -> reading.hashLine(reading.text());
                // An empty line is a row, but not above the first one that is drawn.
                case ReadState.BLANK -> y += height > 0 ? 1 : 0;
                default -> {
                    if (height == 0) {
                        reading.warnOfTitle();
                    }
                    indents.add(reading.input());
                    width = Math.max(width, row(reading, canvas, 0, y));
                    height = ++y;
                }
            }
        }
        if (height == 0) {
            throw reading.error("the file holds no pattern, only comments");
        }
        indents.check(reading.input());
        return reading.centre(canvas.build(), BigInteger.valueOf(width), BigInteger.valueOf(height));
    }

    /** Indentation means nothing, but in a picture without dots uneven indentation could be its dead cells. */
    private static final class Indents {
        private boolean dotted;
        private long first = -1;
        private long unevenLine;

        void add(TextInput input) {
            if (dotted) {
                return;
            }
            String row = input.text(input.start(), Integer.MAX_VALUE);
            dotted = row.contains(".");
            long indent =
                    row.chars().takeWhile(c -> PastedText.isBlank((char) c)).count();
            first = first < 0 ? indent : first;
            if (indent != first && unevenLine == 0) {
                unevenLine = input.line();
            }
        }

        void check(TextInput input) throws ContentException {
            if (!dotted && unevenLine != 0) {
                throw new ContentException(
                        input.name(),
                        unevenLine,
                        "the rows start with different numbers of spaces, which may be dead cells; write . for those");
            }
        }
    }

    /** Draws the current line from (left, y), and returns how many cells it has. */
    static long row(ReadState reading, RunCollector canvas, long left, long y) throws IOException {
        TextInput input = reading.input();
        long x = left;
        boolean gap = false;
        do {
            String text = PastedText.clean(input.text(input.start(), Integer.MAX_VALUE));
            for (int i = 0; i < text.length(); i++) {
                switch (text.charAt(i)) {
                    case '.' -> x++;
                    case 'O', 'o', '*', 'X' -> canvas.run(x++, y, 1, 1);
                    default -> {
                        if (!PastedText.isBlank(text.charAt(i))) {
                            throw reading.error(
                                    "unexpected " + PastedText.quote(Character.toString(text.codePointAt(i)))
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
