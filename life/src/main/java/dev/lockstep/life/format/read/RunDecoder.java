package dev.lockstep.life.format.read;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.TextInput;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.format.FormatLimits;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** Turns run-length encoded bytes into cells. A count or a state may be split anywhere, even by a line end. */
final class RunDecoder {
    private static final int LETTERS = 24;
    private static final long NO_COUNT = -1;

    /** The formats differ in the small letters that take a state past X. */
    enum Dialect {
        RLE('p', 'y'),
        MCELL('a', 'j');

        private final char firstPrefix;
        private final char lastPrefix;

        Dialect(char firstPrefix, char lastPrefix) {
            this.firstPrefix = firstPrefix;
            this.lastPrefix = lastPrefix;
        }
    }

    private final ReadState reading;
    private final Dialect dialect;
    private final int states;
    private final RunCollector canvas;

    private long x;
    private long y;
    private long count = NO_COUNT;

    /** 1 after the first prefix letter, 2 after the second, and so on, until the next letter tells what it meant. */
    private int prefix;

    private boolean closed;

    // In a two-state file, B and O are b and o in capitals, unless A or . show that they are meant as states.
    private boolean sawStateLetters;
    private boolean sawCapitalB;
    private boolean sawCapitals;
    private boolean sawZ;

    RunDecoder(ReadState reading, Dialect dialect) throws ContentException {
        this.reading = reading;
        this.dialect = dialect;
        states = reading.states();
        canvas = new RunCollector(reading.input());
    }

    /** Whether the closing ! has been read. */
    boolean isClosed() {
        return closed;
    }

    /** How many rows have been ended, or have a run in them. */
    long rows() {
        return x > 0 ? y + 1 : y;
    }

    /** Decodes the current line from an index into the input's bytes, however long it is. */
    void decodeLine(int from) throws IOException {
        TextInput input = reading.input();
        decode(input.bytes(), from, input.end());
        while (!closed && input.nextPiece()) {
            decode(input.bytes(), input.start(), input.end());
        }
    }

    void decode(byte[] text, int from, int to) throws ContentException {
        int at = from;
        while (at < to && !closed) {
            if (count == NO_COUNT && prefix == 0 && dialect == Dialect.RLE) {
                at = shortRuns(text, at, to - 1);
            }
            if (text[at] > ' ' && text[at] != '[') {
                interpret((char) text[at++]);
            } else {
                at += skipFiller(text, at, to);
            }
        }
    }

    /**
     * Decodes runs of b and o with a count of at most one digit, which are nearly all of a soup, and returns the index
     * at which it stopped: {@code last} at most. It does not branch on whether a run has a count, which is a coin toss.
     */
    private int shortRuns(byte[] text, int from, int last) throws ContentException {
        int at = from;
        while (at + 1 < last) {
            int extra = text[at] - '1';
            int digits = (~extra & (extra - 9)) >>> 31;
            int length = 1 + extra * digits;
            int symbol = text[at + digits];
            if (symbol == 'o') {
                canvas.run(x, y, length, 1);
            } else if (symbol != 'b') {
                break;
            }
            x += length;
            at += 1 + digits;
        }
        return at;
    }

    Cells finish() throws ContentException {
        endLonePrefix();
        if (count != NO_COUNT && !closed) {
            throw reading.error("the pattern ends in the middle of a run, so it is cut short");
        }
        Cells cells = canvas.build();
        if (sawCapitalB && cells.root().isEmpty()) {
            throw reading.noSuchState(2);
        }
        return cells;
    }

    private void interpret(char symbol) throws ContentException {
        if (symbol >= 'A' && symbol <= 'X') {
            letter(symbol);
            return;
        }
        endLonePrefix();
        if (symbol >= dialect.firstPrefix && symbol <= dialect.lastPrefix) {
            prefix = symbol - dialect.firstPrefix + 1;
            return;
        }
        switch (symbol) {
            case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9' -> digit(symbol);
            case 'b' -> x += takeCount();
            case 'o' -> cells(1);
            case '.' -> {
                noteStateLetter();
                x += takeCount();
            }
            case '$' -> {
                y += takeCount();
                x = 0;
            }
            case '!' -> closed = true;
            case 'z' -> skipZ();
            default -> throw unexpected(String.valueOf(symbol));
        }
    }

    private void letter(char symbol) throws ContentException {
        int state = prefix * LETTERS + symbol - 'A' + 1;
        prefix = 0;
        if (state < states) {
            noteStateLetter();
            cells(state);
            return;
        }
        boolean capital = state == 'B' - 'A' + 1 || state == 'O' - 'A' + 1;
        if (!capital || states > 2 || sawStateLetters || dialect != Dialect.RLE) {
            throw reading.noSuchState(state);
        }
        if (!sawCapitals) {
            reading.warn("the rule has two states, so B and O were read as b and o");
        }
        sawCapitals = true;
        if (symbol == 'B') {
            sawCapitalB = true;
            x += takeCount();
        } else {
            cells(1);
        }
    }

    private void noteStateLetter() throws ContentException {
        if (sawCapitals) {
            throw reading.noSuchState(sawCapitalB ? 2 : 'O' - 'A' + 1);
        }
        sawStateLetters = true;
    }

    /** Older programs marked live cells with x or y, so in RLE a prefix with no letter after it is a live cell. */
    private void endLonePrefix() throws ContentException {
        if (prefix != 0) {
            if (dialect != Dialect.RLE) {
                throw reading.error("'" + (char) (dialect.firstPrefix + prefix - 1) + "' needs one of A to X after it");
            }
            prefix = 0;
            cells(1);
        }
    }

    private void skipZ() {
        if (!sawZ) {
            reading.warn("'z' is no state, and was skipped as Golly does");
        }
        sawZ = true;
        count = NO_COUNT;
    }

    private void digit(int symbol) throws ContentException {
        count = Math.max(count, 0) * 10 + symbol - '0';
        if (count > FormatLimits.MAX_SIDE) {
            throw tooLong("a run", FormatLimits.MAX_SIDE);
        }
    }

    /** Golly reads a count of 0 as 1. */
    private long takeCount() {
        long taken = Math.max(count, 1);
        count = NO_COUNT;
        return taken;
    }

    private void cells(int state) throws ContentException {
        long length = takeCount();
        if (length > FormatLimits.MAX_LIVE_RUN) {
            throw tooLong("a run of live cells", FormatLimits.MAX_LIVE_RUN);
        }
        canvas.run(x, y, length, state);
        x += length;
    }

    /** The length in bytes of the blank or the code tag at an index. */
    private int skipFiller(byte[] text, int at, int to) throws ContentException {
        if (text[at] >= 0 && PastedText.isBlank((char) text[at])) {
            return 1;
        }
        String ahead = new String(text, at, Math.min(to - at, "[/code]".length()), StandardCharsets.UTF_8);
        if (ahead.regionMatches(true, 0, "[code]", 0, "[code]".length()) || ahead.equalsIgnoreCase("[/code]")) {
            return ahead.indexOf(']') + 1;
        }
        String character = Character.toString(ahead.codePointAt(0));
        if (PastedText.isBlank(character.charAt(0))) {
            return character.getBytes(StandardCharsets.UTF_8).length;
        }
        throw unexpected(character);
    }

    private ContentException unexpected(String character) {
        return reading.error("unexpected " + PastedText.quote(character) + " among the cells"
                + (dialect == Dialect.RLE ? "; if the pattern ends before it, its closing '!' is missing" : ""));
    }

    private ContentException tooLong(String what, long limit) {
        return reading.error(String.format(Locale.ROOT, "%s is longer than the limit of %,d", what, limit));
    }
}
