package dev.lockstep.cli.price;

import dev.lockstep.cli.console.UsageException;
import dev.lockstep.cli.options.Count;
import dev.lockstep.cli.options.RunOptions;
import dev.lockstep.io.table.Numbers;
import dev.lockstep.pricing.PricerOptions;
import dev.lockstep.pricing.VarianceReduction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags that say how to simulate. Their defaults and ranges come from the library. */
final class MethodOptions {
    @Option(
            names = "--paths",
            paramLabel = "N",
            converter = Count.AsLong.class,
            description = "Paths for each option. The default is 2^20.")
    private @Nullable Long paths;

    @Option(
            names = "--tolerance",
            paramLabel = "E",
            converter = Tolerance.class,
            description = "Instead of --paths: go on until each price's standard error is at most E.")
    private @Nullable Double tolerance;

    @Option(names = "--greeks", description = "Also estimate delta, gamma and vega.")
    private boolean greeks;

    @Option(
            names = "--variance-reduction",
            paramLabel = "KIND",
            description = "none, antithetic, control or both (the default).")
    private @Nullable VarianceReduction reduction;

    @Option(
            names = "--steps-per-year",
            paramLabel = "N",
            converter = Steps.class,
            description = "The least number of time steps a year in a Heston model. The default is 32.")
    private @Nullable Integer stepsPerYear;

    PricerOptions toPricerOptions(RunOptions run) {
        if (paths != null && tolerance != null) {
            throw new UsageException("give --paths or --tolerance, not both");
        }
        PricerOptions options = PricerOptions.DEFAULT
                .withSeed(run.seed())
                .withDevice(run.device())
                .withThreads(run.threads())
                .withVerification(run.verify())
                .withGreeks(greeks);
        try {
            options = paths == null ? options : options.withPaths(paths);
            options = tolerance == null ? options : options.withTolerance(tolerance);
            options = reduction == null ? options : options.withVarianceReduction(reduction);
            return stepsPerYear == null ? options : options.withStepsPerYear(stepsPerYear);
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }

    static final class Steps implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int) Count.parse(text, 1, Integer.MAX_VALUE);
        }
    }

    static final class Tolerance implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            if (text.contains("%")) {
                throw new TypeConversionException("a tolerance is in the price's own units, not a percentage");
            }
            try {
                return Numbers.standalone().parse(text.strip());
            } catch (NumberFormatException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }
}
