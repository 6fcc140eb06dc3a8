package dev.lockstep.cli.price;

import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Imitates a spreadsheet: it shuffles, formats and saves a plain portfolio at random, in some country's number formats.
 */
final class Spreadsheet {
    private static final Set<String> SHARES = Set.of("rate", "dividend", "volatility", "correlation", "v0", "rho");

    private final Random random;
    private final String separator;
    private final DecimalFormatSymbols symbols;

    Spreadsheet(Random random) {
        this.random = random;
        this.separator = pick(",", ";", "\t");
        this.symbols = new DecimalFormatSymbols(Locale.forLanguageTag(pick("en-US", "de-DE", "de-CH", "pl-PL")));
    }

    byte[] save(String plain) {
        List<String[]> rows =
                new ArrayList<>(plain.lines().map(line -> line.split(",", -1)).toList());
        String[] names = rows.removeFirst();
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, names.length).boxed().toList());
        Collections.shuffle(order, random);
        Collections.shuffle(rows, random);
        String padding = separator.repeat(random.nextInt(3));
        List<String> lines = new ArrayList<>();
        lines.add(pick("sep=" + separator, "Options, by product; 1.000 lots", "Rate" + separator + "5", ""));
        lines.add(order.stream().map(i -> respell(names[i])).collect(Collectors.joining(separator, "", padding)));
        for (String[] row : rows) {
            lines.add(order.stream()
                    .map(i -> quote(cell(names[i], row[i])))
                    .collect(Collectors.joining(separator, "", padding)));
            lines.add(separator.repeat(random.nextInt(30)));
        }
        String charset = pick("UTF-8", "UTF-16LE");
        String mark = charset.equals("UTF-8") ? pick("\uFEFF", "") : "\uFEFF";
        return (mark + String.join(pick("\n", "\r\n", "\r"), lines) + "\n").getBytes(Charset.forName(charset));
    }

    private String cell(String column, String text) {
        if (!text.matches("[-0-9.|]+")) {
            return column.equals("id") ? text : respell(text);
        }
        String pattern = SHARES.contains(column)
                ? pick("0.#####", "0.0##%", "0.### %")
                : pick("0.#####", "#,##0.0####", "0.00000E00");
        var format = new DecimalFormat(pattern, symbols);
        return Arrays.stream(text.split("\\|", -1))
                .map(item -> format.format(new BigDecimal(item)))
                .map(this::unambiguous)
                .collect(Collectors.joining("|"));
    }

    /** Adds the fourth decimal that the manual asks for, where the separator does not go with the decimal mark. */
    private String unambiguous(String number) {
        boolean usual = separator.equals(symbols.getDecimalSeparator() == '.' ? "," : ";");
        return !usual && number.matches("[1-9][0-9]{0,2}[.,][0-9]{3}") ? number + "0" : number;
    }

    private String respell(String name) {
        String spelt = name.replaceAll("[-_]", pick("-", "_", " "));
        return random.nextBoolean() ? spelt.toUpperCase(Locale.ROOT) : spelt;
    }

    private String quote(String cell) {
        return cell.contains(separator) || random.nextInt(4) == 0 ? '"' + cell + '"' : cell;
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
