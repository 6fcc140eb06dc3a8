package dev.lockstep.pricing;

import dev.lockstep.io.TextInput;
import dev.lockstep.pricing.portfolio.ParsedRows;
import dev.lockstep.pricing.portfolio.PortfolioTable;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/**
 * A table with one option in each row, read from a CSV file as a spreadsheet saves it. A row that does not describe a
 * valid option gets an error of its own, and the other rows can still be priced. A portfolio is immutable.
 *
 * {@snippet :
 * Portfolio portfolio = Portfolio.read(Path.of("portfolio.csv"));
 * try (Pricer pricer = Pricer.of(PricerOptions.DEFAULT.withSeed(42))) {
 *     portfolio.price(pricer).writeCsv(Path.of("priced.csv"));
 * }
 * }
 */
public final class Portfolio {
    /** The maximum number of rows, which is as many as a spreadsheet has. */
    public static final int MAX_ROWS = PortfolioTable.MAX_ROWS;

    private final PortfolioTable table;
    private final ParsedRows rows;

    private Portfolio(PortfolioTable table, PortfolioOptions options) {
        table.warnings().forEach(warning -> options.diagnostics().accept("warning: " + warning));
        this.table = table;
        this.rows = new ParsedRows(table, options);
    }

    /** Reads a file with the default options, and throws as {@link #read(Path, PortfolioOptions)} does. */
    public static Portfolio read(Path file) throws IOException {
        return read(file, PortfolioOptions.DEFAULT);
    }

    /**
     * Reads a file, which may be gzipped.
     *
     * @throws IOException if the file cannot be read, is not text in its encoding, has no header or no rows, or has too
     *     many rows. The message names the file, and the line if there is one.
     * @throws UnavailableException if the rows would not fit in the heap
     */
    public static Portfolio read(Path file, PortfolioOptions options) throws IOException {
        try (var input = TextInput.open(file, options.encoding())) {
            return new Portfolio(PortfolioTable.read(input, options), options);
        }
    }

    /**
     * Reads a stream as it would a file, and leaves the stream open.
     *
     * @param name what messages call the stream
     */
    public static Portfolio read(InputStream stream, String name, PortfolioOptions options) throws IOException {
        try (var input = TextInput.of(stream, name, options.encoding())) {
            return new Portfolio(PortfolioTable.read(input, options), options);
        }
    }

    /** Creates a portfolio of one row that consists of the {@linkplain PortfolioOptions#withDefault default values}. */
    public static Portfolio ofDefaults(PortfolioOptions options) {
        return new Portfolio(PortfolioTable.ofDefaults(options), options);
    }

    /** Returns the options of the valid rows, in the order of the file. */
    public List<Option> options() {
        return rows.options();
    }

    /** Returns an error for each invalid row, in the order of the file. Each names the line, and the column if it can. */
    public List<String> errors() {
        return rows.errors();
    }

    /** Returns warnings about the file as a whole: columns that look misspelt, and default values that no row uses. */
    public List<String> warnings() {
        return table.warnings();
    }

    /** Prices the valid rows. A row that cannot be priced as asked gets an error, and the others are still priced. */
    public PricedPortfolio price(Pricer pricer) {
        return price(pricer, Monitor.NONE);
    }

    /**
     * Prices the valid rows, and reports progress. If the monitor cancels the call, it returns the rows that are finished,
     * and marks the others as {@linkplain PricedRow#interrupted interrupted}.
     */
    public PricedPortfolio price(Pricer pricer, Monitor monitor) {
        ParsedRows.Outcomes outcomes = rows.newOutcomes();
        pricer.price(rows.options(), monitor, new Pricer.Listener() {
            @Override
            public void priced(int index, Valuation valuation) {
                outcomes.priced(index, valuation);
            }

            @Override
            public void failed(int index, InvalidOptionException failure) {
                outcomes.failed(index, failure);
            }
        });
        PricerOptions.Settings settings = pricer.settings();
        return new PricedPortfolio(table, outcomes.toList(), settings.greeks, Long.toString(settings.seed));
    }
}
