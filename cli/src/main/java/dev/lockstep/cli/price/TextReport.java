package dev.lockstep.cli.price;

import dev.lockstep.cli.console.Console;
import dev.lockstep.pricing.Valuation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** The results as a table for people. */
final class TextReport {
    /** A longer id or product is printed in full, but does not widen the other rows. */
    private static final int MAX_WIDTH = 40;

    /** How a column's cells are placed. */
    private record Layout(String gap, boolean left) {}

    private static final Layout TEXT = new Layout("  ", true);
    private static final Layout NUMBER = new Layout("  ", false);
    private static final Layout ERROR = new Layout(" ", true);

    private final Results results;
    private final List<Figure> figures = new ArrayList<>(List.of(Figure.PRICE));
    private final List<Layout> layouts = new ArrayList<>(List.of(new Layout("", true), TEXT, TEXT));
    private final List<String> header = new ArrayList<>(List.of("id", "product", "type"));

    TextReport(Results results) {
        this.results = results;
        figures.addAll(results.greeks());
        for (Figure figure : figures) {
            layouts.addAll(List.of(NUMBER, ERROR));
            header.addAll(List.of(figure.valueName(), "± error"));
        }
        layouts.add(NUMBER);
        header.add("paths");
    }

    void print(Consumer<String> lines) {
        List<List<String>> rows = new ArrayList<>();
        int[] widths = header.stream().mapToInt(String::length).toArray();
        for (int index = 0; index < results.outcomes().size(); index++) {
            List<String> cells = cells(index);
            rows.add(cells);
            for (int i = 0; i < cells.size(); i++) {
                widths[i] = Math.clamp(cells.get(i).length(), widths[i], MAX_WIDTH);
            }
        }
        lines.accept(line(header, widths));
        for (int index = 0; index < rows.size(); index++) {
            String line = line(rows.get(index), widths);
            lines.accept(
                    results.outcomes().get(index) instanceof Outcome.Unpriced(String error)
                            ? line + "  not priced: " + Console.harmless(error)
                            : line);
        }
    }

    private List<String> cells(int index) {
        Entry entry = results.book().entries().get(index);
        List<String> cells = new ArrayList<>();
        cells.add(Console.harmless(results.book().id(index)));
        cells.add(Console.harmless(entry.cell(Term.PRODUCT).text()));
        cells.add(Console.harmless(entry.cell(Term.TYPE).text()));
        if (results.outcomes().get(index) instanceof Outcome.Priced(Valuation valuation)) {
            for (Figure figure : figures) {
                Rounded rounded = Rounded.of(figure.of(valuation));
                cells.addAll(List.of(rounded.value(), "± " + rounded.error()));
            }
            cells.add(String.format(Locale.ROOT, "%,d", valuation.paths()));
        }
        return cells;
    }

    private String line(List<String> cells, int[] widths) {
        var line = new StringBuilder();
        for (int i = 0; i < cells.size(); i++) {
            Layout layout = layouts.get(i);
            String cell = cells.get(i);
            String padding = " ".repeat(Math.max(0, widths[i] - cell.length()));
            line.append(layout.gap()).append(layout.left() ? cell + padding : padding + cell);
        }
        return line.toString();
    }
}
