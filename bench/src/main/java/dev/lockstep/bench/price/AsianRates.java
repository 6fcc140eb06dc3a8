package dev.lockstep.bench.price;

import dev.lockstep.bench.measure.CurandHeaders;
import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.pricing.BlackScholes;
import dev.lockstep.pricing.Option;
import dev.lockstep.pricing.OptionType;
import dev.lockstep.pricing.PricerOptions;
import dev.lockstep.pricing.Product;
import dev.lockstep.pricing.VarianceReduction;
import dev.lockstep.runtime.cuda.Gpu;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Times one option in every implementation: an at-the-money call on the mean of 256 daily prices. Each row also shows
 * the price that it found.
 */
final class AsianRates {
    static final String STEPS = "steps/s";
    static final double SPOT = 100;
    static final double RATE = 0.05;
    static final double VOLATILITY = 0.2;
    static final int DATES = 256;

    /** The maturity is in whole days of a 360-day year, because QuantLib's dates are whole days. */
    static final double MATURITY = DATES / 360.0;

    static final Option OPTION = Option.builder(
                    Product.ASIAN_ARITHMETIC, OptionType.CALL, BlackScholes.of(SPOT, RATE, VOLATILITY))
            .strike(SPOT)
            .maturity(MATURITY)
            .dates(DATES)
            .build();

    private static final String PLAIN = "Lockstep, plain paths";
    private static final String REDUCED = "Lockstep, antithetic pairs and control";
    private static final int THREAD_PATHS = 1 << 18;
    private static final int QUANTLIB_PATHS = 1 << 15;
    private static final long MULTIPROCESSOR_PATHS = 1 << 22;
    private static final double TOLERANCE = 2e-4;

    private AsianRates() {}

    static List<RateRow> onCpu(Machine machine) {
        Optional<RateRow> peer = QuantLib.price(QUANTLIB_PATHS)
                .map(run -> RateRow.of("QuantLib, plain paths", (double) QUANTLIB_PATHS * DATES / run.seconds(), STEPS)
                        .withNote(TimedPricing.describe(run.price())));
        var rows = new ArrayList<>(both(TimedPricing.cpu(1).withPaths(THREAD_PATHS)));
        if (machine.threads() > 1) {
            rows.add(plain(
                    PLAIN + ", " + machine.threads() + " threads",
                    TimedPricing.cpu(machine.threads()).withPaths((long) THREAD_PATHS * machine.threads())));
        }
        return withBaseline(peer, QuantLib.ABSENT, rows);
    }

    static List<RateRow> onGpu(Machine machine) {
        Gpu gpu = machine.gpu();
        var rows = new ArrayList<>(
                both(TimedPricing.gpu(machine).withPaths(MULTIPROCESSOR_PATHS * gpu.multiprocessors())));
        BaselineKernels.StoredRuns stored = BaselineKernels.stored(gpu);
        rows.add(stored.whole().row("Our normals, written to memory and read"));
        rows.add(stored.reading().row("The reading alone"));
        return withBaseline(
                BaselineKernels.philox(gpu).map(run -> run.row("Baseline, with cuRAND Philox and fast math")),
                CurandHeaders.ABSENT,
                rows);
    }

    static List<RateRow> toTolerance(Machine machine) {
        var rows = new ArrayList<RateRow>();
        for (VarianceReduction reduction : VarianceReduction.values()) {
            TimedPricing run = TimedPricing.of(
                    TimedPricing.gpu(machine).withTolerance(TOLERANCE).withVarianceReduction(reduction),
                    List.of(OPTION));
            RateRow row = RateRow.of("Variance reduction: " + reduction, 1 / run.seconds(), "prices/s")
                    .withNote(String.format(
                            Locale.ROOT,
                            "%.2f ms and %,d paths to an error of %.4f",
                            1e3 * run.seconds(),
                            run.valuation().paths(),
                            TOLERANCE));
            rows.add(rows.isEmpty() ? row : row.withBaseline(rows.getFirst()));
        }
        return rows;
    }

    private static List<RateRow> both(PricerOptions options) {
        return List.of(
                plain(PLAIN, options), TimedPricing.of(options, List.of(OPTION)).steps(REDUCED, DATES));
    }

    private static RateRow plain(String name, PricerOptions options) {
        return TimedPricing.of(options.withVarianceReduction(VarianceReduction.NONE), List.of(OPTION))
                .steps(name, DATES);
    }

    private static List<RateRow> withBaseline(Optional<RateRow> peer, String absent, List<RateRow> ours) {
        var rows = new ArrayList<>(peer.stream().toList());
        ours.forEach(row ->
                rows.add(peer.map(row::withBaseline).orElseGet(() -> row.withNote(row.note() + "; " + absent))));
        return rows;
    }
}
