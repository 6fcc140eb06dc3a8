package dev.lockstep.life.format;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.CellsBuilder;
import java.text.ParseException;
import java.util.regex.Pattern;

/**
 * Decodes apgcodes, which are Catagolue's names for still lifes, oscillators and spaceships, such as {@code xq4_153}.
 *
 * <p>After the prefix come strips five rows high, separated by {@code z}. Each column of a strip is a base-32 digit
 * with the top cell in bit 0. {@code w} and {@code x} stand for two and three empty columns, and {@code y} followed by
 * a base-36 digit n stands for n + 4. A multi-state code has one such layer for each bit of a state, and is refused.
 */
public final class Apgcode {
    private static final int STRIP = 5;
    private static final Pattern WITH_CELLS = Pattern.compile("x[spq][0-9]+_\\S*");
    private static final Pattern WITHOUT_CELLS =
            Pattern.compile("(?:yl[0-9]+|zz|ov|methuselah|messless|megasized)_\\w+");

    private Apgcode() {}

    /** Returns whether text is meant as an apgcode, even a faulty one or one that names an object without its cells. */
    public static boolean resembles(String text) {
        return WITH_CELLS.matcher(text).matches() || WITHOUT_CELLS.matcher(text).matches();
    }

    /** Returns the cells of a code, with the top of its first column at (0, 0). */
    public static Cells decode(String code) throws ParseException {
        if (!WITH_CELLS.matcher(code).matches()) {
            throw new ParseException("only apgcodes that start with xs, xp or xq hold cells", 0);
        }
        int body = code.indexOf('_') + 1;
        if (body == code.length()) {
            throw new ParseException("the apgcode has nothing after its _", body);
        }
        var builder = new CellsBuilder();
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
                        builder.set(x, y + row, column >> row & 1);
                    }
                    x++;
                }
            }
        }
        return builder.build();
    }

    private static int digit(String code, int index) throws ParseException {
        if (index == code.length()) {
            throw new ParseException("the apgcode ends in a y, which needs a digit after it", index);
        }
        char digit = code.charAt(index);
        if (digit == '_') {
            throw new ParseException(
                    "apgcodes with several layers, for more than two states, are not supported", index);
        }
        if ((digit < '0' || digit > '9') && (digit < 'a' || digit > 'z')) {
            throw new ParseException("character " + (index + 1) + " of the apgcode is not one of 0-9 and a-z", index);
        }
        return Character.digit(digit, Character.MAX_RADIX);
    }
}
