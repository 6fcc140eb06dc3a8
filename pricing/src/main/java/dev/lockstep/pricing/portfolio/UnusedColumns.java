package dev.lockstep.pricing.portfolio;

import dev.lockstep.io.table.Column;
import dev.lockstep.io.table.Numbers;
import dev.lockstep.io.table.Row;
import dev.lockstep.io.table.TableReader;
import dev.lockstep.pricing.PortfolioColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/**
 * Finds the columns that name a contract term which no product reads, or that misspell a term which a row may leave
 * out. Carrying such a term through like a note would price a different contract, so a row that gives it fails. Reports
 * use some of the same titles for other things, so the cell's content must also look like the term.
 */
final class UnusedColumns {
    /**
     * A kind of unsupported term.
     *
     * @param titles matches its column titles, in lower case and without separators
     * @param changesPrice whether a row's cell, normalised in the same way, would change the row's price
     */
    private record Kind(Pattern titles, BiPredicate<OptionRow, String> changesPrice) {
        Kind(String titles, BiPredicate<OptionRow, String> changesPrice) {
            this(Pattern.compile(titles), changesPrice);
        }
    }

    private static final Pattern AMOUNTS =
            Pattern.compile("([a-z]{3})?[^a-z1-9]*+[1-9][^a-z]*+(e[^a-z]++|[a-z]{1,3})?");
    private static final Pattern YES = Pattern.compile("y|yes|true|x|hit");
    private static final Pattern ONE = Pattern.compile("\\$?1([.,]0*)?|100([.,]0*)?%");
    private static final Pattern EUROPEAN = Pattern.compile("e|eu|eur|euro.*");
    private static final Pattern AMERICAN = Pattern.compile("a|am|us|amer.*");
    private static final Pattern BERMUDAN = Pattern.compile("b|berm.*");

    private static final List<Kind> KINDS = List.of(
            new Kind(
                    ".*(rebate|knock|coupon(?!date)|quanto|autocall).*|k[io](level|barrier)?|triggerlevel"
                            + "|(cap|floor)(level|price|strike|rate)?|is(american|callable)|american|callable"
                            + "|(lower|upper|low|high|second|double|up|down)(barrier|strike)|(barrier|strike)2"
                            + "|barrier(low|high|lower|upper|up|down|hit|touched|breached)"
                            + "|.*fixings.*|(past|last|previous|known)(fixing|prices?)\\d*|fixing\\d+"
                            + "|(running|current|past|reali[sz]ed|accrued)(sum|average|avg|mean|min|max)(imum)?"
                            + "|(average|avg|min|max)(imum)?(sofar|todate)|forwardstart.*|(payment|settlement)(lag|delay)"
                            + "|(borrow|repo|foreign)(rate|cost)|borrow|repo|costofcarry|(convenience|dvd)(yield|yld)"
                            + "|storagecost|(discrete|cash)dividends?|jump(intensity|rate|size|mean|vol.*)",
                    (_, cell) -> isAmount(cell) || YES.matcher(cell).matches()),
            new Kind(
                    "(fixing|exercise|observation|monitoring|averaging|barrier|call|reset|dividend)(dates|times|schedule)",
                    (row, cell) -> cell.matches(".*\\d.*")
                            && !row.cell(PortfolioColumn.DATES).spells(cell)),
            new Kind(
                    "(cash|digital)?pay(out|off|mentamount)(amount)?|(cash|digital)(amount|payment)|participation.*",
                    (_, cell) -> isAmount(cell) && !ONE.matcher(cell).matches()),
            new Kind("(asset|basket)?weight(s|ings?)?\\d*", UnusedColumns::isUnequalWeights),
            new Kind(".*(exer|style).*|(option|contract|product)(type|kind)", UnusedColumns::isOtherExercise),
            new Kind("payoff(type|formula)?|formula", UnusedColumns::isOtherPayoff),
            new Kind("strike(type|style)", (row, cell) -> cell.startsWith(is(row, "lookback") ? "fix" : "float")),
            new Kind(
                    "averag(ing|e)(type|method)?",
                    (row, cell) -> cell.matches("(arith|geom).*") && !isNamed(row, cell)),
            new Kind(
                    "(barrier)?monitoring|averaging",
                    (row, cell) -> !row.cell(PortfolioColumn.DATES).isEmpty()
                            && cell.matches(
                                    row.cell(PortfolioColumn.DATES).spells("continuous")
                                            ? "discrete|\\w+ly"
                                            : "continuous")));

    /** The known terms that a row can do without, so that misspelling their titles would otherwise go unnoticed. */
    private static final List<PortfolioColumn> OPTIONAL =
            List.of(PortfolioColumn.DIVIDEND, PortfolioColumn.BARRIER, PortfolioColumn.STRIKE);

    private record Unread(Column column, Kind kind) {}

    private record Misspelt(Column column, PortfolioColumn term) {}

    private final List<Unread> unread = new ArrayList<>();
    private final List<Misspelt> misspelt = new ArrayList<>();

    UnusedColumns(TableReader table) {
        for (Column column : table.columns()) {
            if (PortfolioColumn.named(column.name()).isPresent()) {
                continue;
            }
            // A unit in brackets is not part of the name.
            String name = plain(column.name().replaceAll("[(\\[].*", "")).replace(".", "");
            KINDS.stream()
                    .filter(kind -> kind.titles().matcher(name).matches())
                    .forEach(kind -> unread.add(new Unread(column, kind)));
            // Exclude a title such as "dividend date", whose cells may be numbers, and "carrier", which resembles
            // "barrier".
            OPTIONAL.stream()
                    .filter(term ->
                            SimilarNames.isMeantAs(column.name(), term.title()) && !name.matches(".*date|carrier"))
                    .forEach(term -> misspelt.add(new Misspelt(column, term)));
        }
    }

    private static String plain(String text) {
        // Separators are removed only from words, since in a number a hyphen is a minus sign.
        return (text.matches("(?s).*\\p{L}.*") ? TermCell.withoutSeparators(text) : text).toLowerCase(Locale.ROOT);
    }

    /** Returns an error if a row gives a value in one of these columns. */
    Optional<String> fault(OptionRow.FileRow row) {
        Row cells = row.cells();
        for (Unread term : unread) {
            String text = cells.text(term.column().index());
            if (!TermCell.meansNone(text) && term.kind().changesPrice().test(row, plain(text))) {
                return Optional.of(describe(cells, term.column())
                        + " would change the price, and no product reads this column; empty the cell, or rename the"
                        + " column if it is only a note");
            }
        }
        for (Misspelt near : misspelt) {
            if (row.own(near.term()).isEmpty()
                    && isAmount(plain(cells.text(near.column().index())))) {
                return Optional.of(describe(cells, near.column()) + " would not be used; did you mean the column '"
                        + near.term().title() + "'?");
            }
        }
        return Optional.empty();
    }

    private static String describe(Row cells, Column column) {
        return "line " + cells.line() + ", column " + Numbers.quote(column.title()) + ": "
                + Numbers.quote(cells.text(column.index()));
    }

    /** Returns whether text holds numbers that are not all 0, perhaps with a currency or a unit. */
    private static boolean isAmount(String cell) {
        return AMOUNTS.matcher(cell).matches();
    }

    private static boolean is(OptionRow row, String product) {
        return row.cell(PortfolioColumn.PRODUCT).spells(product);
    }

    private static boolean isNamed(OptionRow row, String cell) {
        return plain(row.cell(PortfolioColumn.PRODUCT).text()).contains(cell);
    }

    private static boolean isOtherExercise(OptionRow row, String cell) {
        return AMERICAN.matcher(cell).matches()
                || (is(row, "bermudan") ? EUROPEAN : BERMUDAN).matcher(cell).matches();
    }

    /** Returns whether text is a formula, or names a different product from the row's. */
    private static boolean isOtherPayoff(OptionRow row, String cell) {
        return cell.matches(".*[(*^].*")
                || (cell.matches(
                                "(digital|binary|cashor|assetor|asian|barrier|lookback|worst|spread|straddle|power|gap).*")
                        && !isNamed(row, cell)
                        && !(is(row, "digital") && cell.matches("binary|cashor.*")));
    }

    /**
     * Returns whether weights differ from the product's own. A single weight on a row of one asset is the position's
     * share of the portfolio, and so is harmless.
     */
    private static boolean isUnequalWeights(OptionRow row, String cell) {
        List<String> weights = Numbers.items(cell);
        int assets = Numbers.items(row.cell(PortfolioColumn.SPOT).text()).size();
        if (!isAmount(cell) || (assets == 1 && weights.size() == 1)) {
            return false;
        }
        double usual = is(row, "basket") ? 1.0 / assets : 1;
        return weights.size() != assets || weights.stream().anyMatch(weight -> !isNear(weight, usual));
    }

    private static boolean isNear(String weight, double usual) {
        try {
            return Math.abs(Numbers.standalone().parse(weight) / usual - 1) < 0.002;
        } catch (NumberFormatException notANumber) {
            return false;
        }
    }
}
