package dev.lockstep.pricing.portfolio;

import dev.lockstep.io.table.Numbers;
import dev.lockstep.io.table.TableWriter;
import dev.lockstep.pricing.InvalidOptionException;
import dev.lockstep.pricing.PortfolioColumn;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The text that a row gives for one term. Its parsing methods throw {@link InvalidOptionException} for invalid text.
 *
 * @param notation how numbers are written in the file or the default value from which the text came
 */
record TermCell(PortfolioColumn term, String text, Numbers notation) {
    private static final Pattern NONE =
            Pattern.compile("|\u2014|0+([.,]0*)?%?|#?n/?a|nan|null|none|no|n|false", Pattern.CASE_INSENSITIVE);

    boolean isEmpty() {
        return text.isEmpty();
    }

    /** Returns whether text is empty, or is a placeholder such as "n/a", "-" or "0". */
    static boolean meansNone(String text) {
        return NONE.matcher(withoutSeparators(text)).matches();
    }

    /** Returns whether the cell spells a name, ignoring letter case, spaces, hyphens and underscores. */
    boolean spells(String name) {
        return withoutSeparators(text).equalsIgnoreCase(withoutSeparators(name));
    }

    /** Returns the choice whose {@code toString} the cell spells. */
    <T> T oneOf(List<T> choices) {
        for (T choice : choices) {
            if (spells(String.valueOf(choice))) {
                return choice;
            }
        }
        throw invalid((isEmpty() ? "a name is missing" : Numbers.quote(text) + " is not known") + "; use one of "
                + choices.stream().map(String::valueOf).collect(Collectors.joining(", ")));
    }

    double number() {
        List<Double> numbers = numbers();
        if (numbers.size() > 1) {
            throw invalid(Numbers.quote(text) + " is a list, where one number is needed");
        }
        return numbers.getFirst();
    }

    int count() {
        double number = number();
        if (number != Math.rint(number)) {
            throw invalid(Numbers.quote(text) + " is not a whole number");
        }
        if (Math.abs(number) > Integer.MAX_VALUE) {
            throw invalid(Numbers.quote(text) + " is too large");
        }
        return (int) number;
    }

    /** Parses one number, or several that are joined by {@code |}. */
    List<Double> numbers() {
        if (isEmpty()) {
            throw invalid("a number is missing");
        }
        List<Double> numbers = new ArrayList<>();
        for (String item : Numbers.items(text)) {
            numbers.add(item(item));
        }
        return numbers;
    }

    /** Returns the text with its numbers in plain notation, or unchanged if it does not hold numbers. */
    String normalised() {
        if (isEmpty() || !term.isNumeric()) {
            return text;
        }
        try {
            return numbers().stream().map(this::format).collect(Collectors.joining("|"));
        } catch (InvalidOptionException notNumbers) {
            // A number that was ambiguous in this file must not become valid under the output's decimal mark, so mark
            // it.
            return Numbers.items(text).stream().anyMatch(Numbers::needsMark) ? text + " ?" : text;
        }
    }

    InvalidOptionException invalid(String cause) {
        return new InvalidOptionException(term.title(), cause);
    }

    private double item(String item) {
        double value;
        try {
            value = notation.parse(item);
        } catch (NumberFormatException e) {
            throw invalid(String.valueOf(e.getMessage()));
        }
        boolean percentage = item.endsWith("%");
        if (percentage && NumberKind.of(term) == NumberKind.AMOUNT) {
            throw invalid(Numbers.quote(item) + " is a percentage; write the " + term.title() + " itself");
        }
        if (!percentage && NumberKind.of(term).isAmbiguous(value)) {
            throw invalid(Numbers.quote(item) + " is ambiguous: write " + shifted(value, 0) + "% or "
                    + shifted(value, -2) + ", or " + shifted(value, 2) + "% if it really is that large");
        }
        return value;
    }

    /** Formats a number. One that would look ambiguous keeps a percent sign, so that the output can be read again. */
    private String format(double value) {
        return NumberKind.of(term).isAmbiguous(value) ? shifted(value, 2) + "%" : TableWriter.format(value);
    }

    private static String shifted(double value, int places) {
        BigDecimal shifted = BigDecimal.valueOf(value).scaleByPowerOfTen(places).stripTrailingZeros();
        return Math.abs(value) < 1e9 ? shifted.toPlainString() : shifted.toString();
    }

    static String withoutSeparators(String name) {
        var letters = new StringBuilder();
        name.chars()
                .filter(c -> c != '-' && c != '_' && c != '\u2013' && !Character.isSpaceChar(c))
                .forEach(letters::appendCodePoint);
        return letters.toString();
    }
}
