package dev.lockstep.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Checks the documented accuracy on random options from the whole allowed range, and on some that are known to be hard.
 * Both files come from {@code sweep.py}. {@code ./check --sweep} names a longer file in the property
 * {@code lockstep.sweep}.
 */
class SweepTest {
    private static final String LONG_SWEEP = System.getProperty("lockstep.sweep", "");
    private static final PricerOptions DEFAULTS = TestOptions.CPU.withGreeks(true);

    static List<ReferencePrice> random() throws IOException {
        return LONG_SWEEP.isEmpty()
                ? ReferencePrice.in("sweep.csv")
                : ReferencePrice.parse(Files.readString(Path.of(LONG_SWEEP)));
    }

    static List<ReferencePrice> hard() {
        return ReferencePrice.in("hard.csv");
    }

    /** To save time, the short sweep uses fewer paths where paths are long. It then does not require small errors. */
    @ParameterizedTest
    @MethodSource({"random", "hard"})
    void valuesAreWithinTheirErrors(ReferencePrice reference) {
        Option option = reference.option();
        if (LONG_SWEEP.isEmpty() && (option.model() instanceof Heston || option.dates > 4)) {
            boolean continuous = option.continuous;
            check(
                    reference,
                    DEFAULTS.withPaths(continuous ? 1 << 13 : option.model() instanceof Heston ? 1 << 15 : 1 << 16),
                    false);
        } else {
            check(reference, DEFAULTS, true);
        }
    }

    @ParameterizedTest
    @MethodSource({"random", "hard"})
    @Tag("gpu")
    void andTheErrorsAreSmallAtTheDefaultSettings(ReferencePrice reference) {
        Needs.gpu();
        check(reference, DEFAULTS.withDevice(Device.GPU), true);
    }

    private static void check(ReferencePrice reference, PricerOptions options, boolean byDefault) {
        Option option = reference.option();
        Valuation found = TestOptions.price(options, List.of(option)).getFirst();
        Greeks greeks = found.greeks().orElseThrow();
        double spot = reference.numbers("spot").getFirst();
        double negligible = option.product() == Product.DIGITAL ? 1e-9 : 1e-11 * spot;
        Map<String, Double> perSpot = Map.of("delta", 100 / spot, "gamma", 1e4 / spot / spot);
        Map.of("price", found.price(), "delta", greeks.delta(), "gamma", greeks.gamma(), "vega", greeks.vega())
                .forEach((name, estimate) -> {
                    double expected = reference.number("reference_" + name);
                    double referenceError = reference.number("reference_" + name + "_error");
                    double bias = name.equals("price") ? 0.001 : 0.02;
                    assertThat(estimate.value())
                            .as("%s: %s", name, estimate)
                            .isCloseTo(
                                    expected,
                                    within(4 * estimate.standardError() + bias * Math.abs(expected) + referenceError));
                    double size = Math.max(
                            Math.abs(expected) + referenceError, reference.number("reference_" + name + "_nearby"));
                    if (byDefault
                            && Math.abs(expected) - referenceError > negligible * perSpot.getOrDefault(name, 1.0)) {
                        assertThat(estimate.standardError())
                                .as("the error of the %s: %s", name, estimate)
                                .isLessThan(size / 10);
                    }
                });
    }
}
