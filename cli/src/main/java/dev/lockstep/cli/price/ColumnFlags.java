package dev.lockstep.cli.price;

import dev.lockstep.pricing.BarrierType;
import dev.lockstep.pricing.OptionType;
import dev.lockstep.pricing.PortfolioColumn;
import dev.lockstep.pricing.PortfolioOptions;
import dev.lockstep.pricing.Product;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.ArgGroupSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Adds a flag to the command for each {@link PortfolioColumn}. */
final class ColumnFlags implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
        var group = ArgGroupSpec.builder()
                .validate(false)
                .heading("%nColumns as flags. Beside a file, they fill the empty cells of the rows that use them:%n");
        for (PortfolioColumn column : PortfolioColumn.values()) {
            group.addArg(OptionSpec.builder(Stream.of(flag(column.title()), "--" + column.title())
                            .distinct()
                            .toArray(String[]::new))
                    .type(String.class)
                    .paramLabel(column.isNumeric() ? "X" : "NAME")
                    .description(help(column))
                    .completionCandidates(choices(column))
                    .build());
        }
        return command.addArgGroup(group.build());
    }

    /** Returns options in which each flag that was given is its column's default value, and messages name flags. */
    static PortfolioOptions toPortfolioOptions(ParseResult parsed) {
        PortfolioOptions options = PortfolioOptions.DEFAULT.withSettingNames(ColumnFlags::flag);
        for (PortfolioColumn column : PortfolioColumn.values()) {
            options = options.withDefault(column, parsed.matchedOptionValue(flag(column.title()), ""));
        }
        return options;
    }

    private static String flag(String setting) {
        return "--" + setting.replace('_', '-');
    }

    /** Returns a flag's description, in picocli's notation. */
    private static String help(PortfolioColumn column) {
        return switch (column) {
            case PRODUCT, BARRIER_TYPE -> "One of: ${COMPLETION-CANDIDATES}.";
            case TYPE -> "call or put.";
            case SPOT -> "The price today; for several assets, 100|95|110.";
            case STRIKE -> "The strike. A lookback has none.";
            case MATURITY -> "Years to expiry.";
            case VOLATILITY -> "Annual, as 0.2 or 20%%; one, or one per asset.";
            case RATE -> "The continuous annual interest rate, as 0.05 or 5%%.";
            case DIVIDEND -> "The continuous annual yield; one, or one per asset. The default is 0.";
            case CORRELATION -> "One for all pairs of assets, or the upper triangle row by row, joined by |.";
            case DATES -> "How many evenly spaced dates, the last at maturity. A barrier may say continuous.";
            case BARRIER -> "The barrier's level.";
            case MODEL -> "black-scholes (the default) or heston.";
            case V0 -> "Heston: the variance today.";
            case KAPPA -> "Heston: the speed of mean reversion.";
            case THETA -> "Heston: the long-run variance.";
            case XI -> "Heston: the volatility of variance.";
            case RHO -> "Heston: the correlation of price and variance.";
            case ID -> "A name for the row. The default is its number.";
        };
    }

    private static List<String> choices(PortfolioColumn column) {
        Object[] choices = switch (column) {
            case PRODUCT -> Product.values();
            case TYPE -> OptionType.values();
            case MODEL -> new String[] {"black-scholes", "heston"};
            case BARRIER_TYPE -> BarrierType.values();
            default -> new Object[0];
        };
        return Arrays.stream(choices).map(String::valueOf).toList();
    }
}
