package dev.lockstep.life.format.read;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.TextInput;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Overlay;
import dev.lockstep.life.format.FormatLimits;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/**
 * Decodes the run-length encoded body of an RLE or MCell file into cells. A count or a state may be split anywhere,
 * even by a line end.
 */
final class RunDecoder {
    private static final int LETTERS = 24;
    private static final long NO_COUNT = -1;
    private static final int CAPITAL_B = 'B' - 'A' + 1;
    private static final int CAPITAL_O = 'O' - 'A' + 1;
    private static final String CAPITALS_WARNING = "the rule has two states, so B and O were read as b and o";

    /**
     * The letters A to X are states 1 to 24, and a lower-case prefix gives a higher state. The two formats use
     * different prefixes.
     */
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

    private final ReadState file;
    private final Dialect dialect;
    private final int states;
    private final RunCollector collector;

    private long x;
    private long y;
    private long count = NO_COUNT;

    /**
     * The pending prefix letter: 1 for the dialect's first, 2 for its second, and so on, or 0 for none. The next
     * character tells what it means.
     */
    private int prefix;

    private boolean closed;

    // In a two-state file, B and O are read as b and o, unless an A or a dot shows that they are meant as states.
    private boolean sawStateLetters;
    private boolean sawCapitalB;
    private boolean sawCapitals;
    private boolean sawZ;

    RunDecoder(ReadState file, Dialect dialect) throws ContentException {
        this.file = file;
        this.dialect = dialect;
        states = file.rule().maxStates();
        collector = new RunCollector(file.input());
    }

    /** Returns whether the closing ! has been read. */
    boolean isClosed() {
        return closed;
    }

    /** Returns how many rows have been ended or have a run in them. */
    long rows() {
        return x > 0 ? y + 1 : y;
    }

    /** Decodes the rest of the current line, however long it is, starting at an index into the input's bytes. */
    void decodeLine(int from) throws IOException {
        TextInput input = file.input();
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
     * The fast path for runs of b and o whose count has at most one digit, which make up nearly all of a soup. It
     * avoids branching on whether a run has a count, because the processor cannot predict that.
     *
     * @return the index at which it stopped, which is at most {@code last}
     */
    private int shortRuns(byte[] text, int from, int last) throws ContentException {
        int at = from;
        while (at + 1 < last) {
            int extra = text[at] - '1';
            int digits = (~extra & (extra - 9)) >>> 31;
            int length = 1 + extra * digits;
            int symbol = text[at + digits];
            if (symbol == 'o') {
                collector.run(x, y, length, 1);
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
            throw file.error("the pattern ends in the middle of a run, so it is cut short");
        }
        Cells cells = collector.build();
        if (sawCapitalB && cells.root().isEmpty()) {
            throw file.noSuchState(CAPITAL_B);
        }
        return cells;
    }

    /** Makes B and O into b and o, if the rule turns out to have two states only after the cells have been read. */
    Cells withCapitalsFixed(Cells cells) throws IOException {
        if (sawStateLetters || file.rule().finish().transition().states() > 2) {
            return cells;
        }
        long line = file.rule().forgetState(CAPITAL_O);
        if (line == 0) {
            return cells;
        }
        file.rule().forgetState(CAPITAL_B);
        file.warn(line, CAPITALS_WARNING);
        return Overlay.mapStates(cells, state -> state == 1 || state == CAPITAL_O ? 1 : 0);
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
        boolean capital = state == CAPITAL_B || state == CAPITAL_O;
        if (state < states) {
            if (!capital) {
                noteStateLetter();
            }
            file.rule().noteState(state);
            cells(state);
            return;
        }
        if (!capital || states > 2 || sawStateLetters || dialect != Dialect.RLE) {
            throw file.noSuchState(state);
        }
        if (!sawCapitals) {
            file.warn(CAPITALS_WARNING);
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
            throw file.noSuchState(sawCapitalB ? CAPITAL_B : CAPITAL_O);
        }
        sawStateLetters = true;
    }

    /** Older programs marked live cells with x or y, so in RLE a prefix with no letter after it is a live cell. */
    private void endLonePrefix() throws ContentException {
        if (prefix != 0) {
            if (dialect != Dialect.RLE) {
                throw file.error("'" + (char) (dialect.firstPrefix + prefix - 1) + "' needs one of A to X after it");
            }
            prefix = 0;
            cells(1);
        }
    }

    private void skipZ() {
        if (!sawZ) {
            file.warn("'z' is no state, and was skipped as Golly does");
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
        collector.run(x, y, length, state);
        x += length;
    }

    /** Returns the length in bytes of the blank or the code tag at an index, and throws if there is neither. */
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
        return file.error("unexpected " + PastedText.quote(character) + " among the cells"
                + (dialect == Dialect.RLE ? "; if the pattern ends before it, its closing '!' is missing" : ""));
    }

    private ContentException tooLong(String what, long limit) {
        return file.error(String.format(Locale.ROOT, "%s is longer than the limit of %,d", what, limit));
    }
}
