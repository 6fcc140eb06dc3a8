package dev.lockstep.life.format;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.CellsBuilder;
import java.text.ParseException;
import java.util.HashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Decodes apgcodes, which are Catagolue's names for still lifes, oscillators and spaceships, such as {@code xq4_153}.
 *
 * <p>After the prefix come strips five rows high, separated by {@code z}. Each column of a strip is a base-32 digit
 * with the top cell in bit 0. {@code w} and {@code x} stand for two and three empty columns, and {@code y} followed by
 * a base-36 digit n stands for n + 4. Under a rule with decaying states, several such layers are joined by {@code _}.
 * The first has the live cells, and the second the decaying ones. The others have the bits of a number: how many further
 * states a decaying cell has to go through.
 */
public final class Apgcode {
    private static final int STRIP = 5;
    private static final Pattern WITH_CELLS = Pattern.compile("x[spq][0-9]+_\\S*");
    private static final Pattern WITHOUT_CELLS =
            Pattern.compile("(?:yl[0-9]+|zz|ov|methuselah|messless|megasized)_\\w+|PATHOLOGICAL");

    /** The bit of the second layer. */
    private static final int DECAYING = 2;

    private record Position(long x, long y) {}

    private Apgcode() {}

    /** Returns whether text is meant as an apgcode, even a faulty one or one that names an object without its cells. */
    public static boolean resembles(String text) {
        return WITH_CELLS.matcher(text).matches() || WITHOUT_CELLS.matcher(text).matches();
    }

    /** Returns the layers that a cell in a state belongs to, as bits. */
    public static int layersOf(int state, int states) {
        return state < 2 ? state : DECAYING | (states - 1 - state) << 2;
    }

    /** Returns the cells of a code under a rule with this many states, with the top of its first column at (0, 0). */
    public static Cells decode(String code, int states) throws ParseException {
        if (!WITH_CELLS.matcher(code).matches()) {
            throw new ParseException("only apgcodes that start with xs, xp or xq hold cells", 0);
        }
        var layersOfCells = new HashMap<Position, Integer>();
        int layer = 0;
        for (int from = code.indexOf('_') + 1; from <= code.length(); layer++) {
            int to = (code + '_').indexOf('_', from);
            if (from == to) {
                throw new ParseException("the apgcode has nothing after its _", from);
            }
            if (layer > 0 && (states == 2 || layersOf(2, states) >> layer == 0)) {
                throw new ParseException(
                        "the apgcode has more layers than a rule with " + states + " states needs: give its rule",
                        from);
            }
            int bit = 1 << layer;
            decodeLayer(code.substring(0, to), from, cell -> layersOfCells.merge(cell, bit, (a, b) -> a | b));
            from = to + 1;
        }
        var builder = new CellsBuilder();
        for (var cell : layersOfCells.entrySet()) {
            int layers = cell.getValue();
            int state = layers == 1 ? 1 : states - 1 - (layers >> 2);
            if (state < 1 || layersOf(state, states) != layers) {
                throw new ParseException("the apgcode's layers do not fit a rule with " + states + " states", 0);
            }
            builder.set(cell.getKey().x, cell.getKey().y, state);
        }
        return builder.build();
    }

    private static void decodeLayer(String code, int body, Consumer<Position> cells) throws ParseException {
        long x = 0;
        long y = 0;
        for (int i = body; i < code.length(); i++) {
            switch (code.charAt(i)) {
                case 'w' -> x += 2;
                case 'x' -> x += 3;
                case 'y' -> x += 4 + digit(code, ++i);
                case 'z' -> {
                    x = 0;
                    y += STRIP;
                }
                default -> {
                    int column = digit(code, i);
                    for (int row = 0; row < STRIP; row++) {
                        if ((column >> row & 1) != 0) {
                            cells.accept(new Position(x, y + row));
                        }
                    }
                    x++;
                }
            }
        }
    }

    private static int digit(String code, int index) throws ParseException {
        if (index == code.length()) {
            throw new ParseException("the apgcode ends in a y, which needs a digit after it", index);
        }
        char digit = code.charAt(index);
        if ((digit < '0' || digit > '9') && (digit < 'a' || digit > 'z')) {
            throw new ParseException("character " + (index + 1) + " of the apgcode is not one of 0-9 and a-z", index);
        }
        return Character.digit(digit, Character.MAX_RADIX);
    }
}
