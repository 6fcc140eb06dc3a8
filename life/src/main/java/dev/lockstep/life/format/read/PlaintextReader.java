package dev.lockstep.life.format.read;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.TextInput;
import dev.lockstep.life.cells.Cells;
import java.io.IOException;
import java.math.BigInteger;

/** Reads a picture with a character for each cell, such as a {@code .cells} file. */
final class PlaintextReader {
    private PlaintextReader() {}

    static Cells read(ReadState file) throws IOException {
        var collector = new RunCollector(file.input());
        long y = 0;
        long width = 0;
        long height = 0;
        var indents = new Indents();
        while (file.nextLine()) {
            switch (file.first()) {
                case '!' -> file.commentOrName(file.text().substring(1));
                case '#' -> file.hashLine(file.text());
                // An empty line is a row of dead cells, unless it comes before the first row.
                case ReadState.BLANK -> y += height > 0 ? 1 : 0;
                default -> {
                    if (height == 0) {
                        file.warnOfTitle();
                    }
                    indents.add(file.input());
                    width = Math.max(width, row(file, collector, 0, y));
                    height = ++y;
                }
            }
        }
        if (height == 0) {
            throw file.error("the file holds no pattern, only comments");
        }
        indents.check(file.input());
        return file.centre(collector.build(), BigInteger.valueOf(width), BigInteger.valueOf(height));
    }

    /**
     * Detects uneven indentation in a picture that has no dots. Indentation is normally ignored, but there the spaces
     * could be meant as dead cells.
     */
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

    /** Adds the current line's cells, starting at (left, y), and returns the row's width. */
    static long row(ReadState file, RunCollector collector, long left, long y) throws IOException {
        TextInput input = file.input();
        long x = left;
        boolean gap = false;
        do {
            String text = PastedText.clean(input.text(input.start(), Integer.MAX_VALUE));
            for (int i = 0; i < text.length(); i++) {
                switch (text.charAt(i)) {
                    case '.' -> x++;
                    case 'O', 'o', '*', 'X' -> collector.run(x++, y, 1, 1);
                    default -> {
                        if (!PastedText.isBlank(text.charAt(i))) {
                            throw file.error("unexpected " + PastedText.quote(Character.toString(text.codePointAt(i)))
                                    + " in a row of cells, where . is dead and O or * is alive");
                        }
                        gap = true;
                    }
                }
            }
        } while (input.nextPiece());
        if (gap) {
            throw file.error("a row has spaces between its cells; write . for a dead cell, and nothing between cells");
        }
        return x - left;
    }
}
