package dev.lockstep.pricing;

import dev.lockstep.io.OutputFile;
import dev.lockstep.pricing.portfolio.PortfolioCsv;
import dev.lockstep.pricing.portfolio.PortfolioTable;
import dev.lockstep.pricing.portfolio.RowOutcome;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** A {@link Portfolio} with a valuation or an error for each of its rows. It is immutable. */
public final class PricedPortfolio {
    private final PortfolioTable table;
    private final List<RowOutcome> outcomes;
    private final boolean hasGreeks;
    private final String seed;

    PricedPortfolio(PortfolioTable table, List<RowOutcome> outcomes, boolean hasGreeks, String seed) {
        this.table = table;
        this.outcomes = outcomes;
        this.hasGreeks = hasGreeks;
        this.seed = seed;
    }

    /** Returns all rows, priced or not, in the order of the file. */
    public List<PricedRow> rows() {
        return IntStream.range(0, outcomes.size())
                .mapToObj(index -> new PricedRow(table, index, outcomes.get(index)))
                .toList();
    }

    /** Returns the Greeks that every priced row has: delta, gamma and vega if they were asked for, and else none. */
    public List<PricedQuantity> greeks() {
        return hasGreeks ? List.of(PricedQuantity.DELTA, PricedQuantity.GAMMA, PricedQuantity.VEGA) : List.of();
    }

    /** Returns the number of rows that have a valuation. */
    public int pricedCount() {
        return (int)
                outcomes.stream().filter(RowOutcome.Priced.class::isInstance).count();
    }

    /** Returns the number of rows that were unfinished when the pricing was cancelled. */
    public int interruptedCount() {
        return Collections.frequency(outcomes, RowOutcome.INTERRUPTED);
    }

    /** Returns the number of rows that are invalid or could not be priced as asked. */
    public int failedCount() {
        return outcomes.size() - pricedCount() - interruptedCount();
    }

    /** Returns the same results, with the seed's 64 bits written in the CSV as an unsigned number, as C prints them. */
    public PricedPortfolio withUnsignedSeed() {
        return new PricedPortfolio(table, outcomes, hasGreeks, Long.toUnsignedString(new BigInteger(seed).longValue()));
    }

    /**
     * Saves the rows with their results as UTF-8 CSV, which can be read again as a portfolio. The file is gzipped if its
     * name ends in {@code .gz}. An earlier file is replaced whole or not at all.
     */
    public void writeCsv(Path file) throws IOException {
        OutputFile.write(file, this::writeCsv);
    }

    /** Writes the same CSV to a stream, flushes the stream, and leaves it open. */
    public void writeCsv(OutputStream out) throws IOException {
        new PortfolioCsv(table, outcomes, greeks(), seed).writeTo(out);
    }
}
