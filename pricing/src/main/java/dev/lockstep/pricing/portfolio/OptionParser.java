package dev.lockstep.pricing.portfolio;

import dev.lockstep.io.table.Numbers;
import dev.lockstep.pricing.Asset;
import dev.lockstep.pricing.BarrierType;
import dev.lockstep.pricing.BlackScholes;
import dev.lockstep.pricing.Heston;
import dev.lockstep.pricing.InvalidOptionException;
import dev.lockstep.pricing.Option;
import dev.lockstep.pricing.OptionType;
import dev.lockstep.pricing.PortfolioColumn;
import dev.lockstep.pricing.Product;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Builds an option from a row. It refuses a row that gives a term which its product and model do not use. */
final class OptionParser {
    private static final String BLACK_SCHOLES = "black-scholes";
    private static final String HESTON = "heston";

    private final OptionRow row;

    private OptionParser(OptionRow row) {
        this.row = row;
    }

    /**
     * Parses a row. Throws {@link InvalidOptionException} both for a cell that cannot be read and for an invalid value.
     */
    static Option parse(OptionRow row) {
        return new OptionParser(row).option();
    }

    private Option option() {
        Product product = row.cell(PortfolioColumn.PRODUCT).oneOf(List.of(Product.values()));
        OptionType type = row.cell(PortfolioColumn.TYPE).oneOf(List.of(OptionType.values()));
        TermCell model = row.cell(PortfolioColumn.MODEL);
        boolean heston =
                !model.isEmpty() && model.oneOf(List.of(BLACK_SCHOLES, HESTON)).equals(HESTON);
        refuseUnusedTerms(product);
        Option.Builder builder = Option.builder(product, type, heston ? heston() : blackScholes())
                .maturity(number(PortfolioColumn.MATURITY));
        if (row.uses(PortfolioColumn.STRIKE)) {
            builder.strike(number(PortfolioColumn.STRIKE));
        }
        if (row.uses(PortfolioColumn.DATES)) {
            TermCell dates = row.cell(PortfolioColumn.DATES);
            if (dates.spells("continuous")) {
                builder.continuous();
            } else {
                builder.dates(dates.count());
            }
        }
        if (row.uses(PortfolioColumn.BARRIER)) {
            builder.barrier(number(PortfolioColumn.BARRIER));
        }
        if (row.uses(PortfolioColumn.BARRIER_TYPE)) {
            builder.barrierType(row.cell(PortfolioColumn.BARRIER_TYPE).oneOf(List.of(BarrierType.values())));
        }
        return builder.build();
    }

    /**
     * Refuses terms that the row does not use, since ignoring one would price a different contract from the one meant.
     */
    private void refuseUnusedTerms(Product product) {
        for (PortfolioColumn term : PortfolioColumn.values()) {
            TermCell cell = row.cell(term);
            if (!TermCell.meansNone(cell.text()) && !row.uses(term) && !isHarmless(product, cell)) {
                String cause = switch (term) {
                    case V0, KAPPA, THETA, XI, RHO -> "only a Heston model has it; give the model as heston";
                    case VOLATILITY -> "a Heston model has v0 and theta in its place";
                    case CORRELATION -> "there is only one spot";
                    default -> "the product " + product + " has no " + term.title();
                };
                throw cell.invalid(Numbers.quote(cell.text()) + " would not be used: " + cause + ", or leave it out");
            }
        }
    }

    private boolean isHarmless(Product product, TermCell cell) {
        return switch (cell.term()) {
            case DATES -> cell.spells("1");
            case STRIKE -> cell.spells("floating");
            // A correlation is harmless for one asset, unless other assets are missing or it was meant as Heston's rho.
            case CORRELATION ->
                product != Product.BASKET && product != Product.BEST_OF && row.uses(PortfolioColumn.VOLATILITY);
            // In a file without Heston's other terms, these are the Greeks that a report of positions lists.
            case THETA, RHO -> row instanceof OptionRow.FileRow;
            default -> false;
        };
    }

    private BlackScholes blackScholes() {
        List<Double> spots = row.cell(PortfolioColumn.SPOT).numbers();
        List<Double> volatilities = perAsset(PortfolioColumn.VOLATILITY, spots.size());
        List<Double> dividends = row.cell(PortfolioColumn.DIVIDEND).isEmpty()
                ? Collections.nCopies(spots.size(), 0.0)
                : perAsset(PortfolioColumn.DIVIDEND, spots.size());
        List<Asset> assets = new ArrayList<>();
        for (int i = 0; i < spots.size(); i++) {
            assets.add(new Asset(spots.get(i), volatilities.get(i), dividends.get(i)));
        }
        // If the correlation is missing, the model's own check says how many are needed.
        TermCell correlation = row.cell(PortfolioColumn.CORRELATION);
        boolean correlated = assets.size() > 1 && !correlation.isEmpty();
        return new BlackScholes(number(PortfolioColumn.RATE), assets, correlated ? correlation.numbers() : List.of());
    }

    private List<Double> perAsset(PortfolioColumn term, int assets) {
        TermCell cell = row.cell(term);
        List<Double> numbers = cell.numbers();
        if (numbers.size() == 1) {
            return Collections.nCopies(assets, numbers.getFirst());
        }
        if (numbers.size() != assets) {
            throw cell.invalid(Numbers.quote(cell.text()) + " is for " + numbers.size()
                    + " assets, but the spot is for " + assets);
        }
        return numbers;
    }

    private Heston heston() {
        TermCell spot = row.cell(PortfolioColumn.SPOT);
        if (spot.numbers().size() > 1) {
            throw spot.invalid(
                    "a Heston model has one asset, not " + spot.numbers().size());
        }
        return new Heston(
                spot.number(),
                number(PortfolioColumn.RATE),
                row.cell(PortfolioColumn.DIVIDEND).isEmpty() ? 0 : number(PortfolioColumn.DIVIDEND),
                number(PortfolioColumn.V0),
                number(PortfolioColumn.KAPPA),
                number(PortfolioColumn.THETA),
                number(PortfolioColumn.XI),
                number(PortfolioColumn.RHO));
    }

    private double number(PortfolioColumn term) {
        return row.cell(term).number();
    }
}
