package dev.lockstep.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Needs;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares prices and Greeks with those from QuantLib and from quadrature. */
class ReferencePricesTest {
    /** The documented bounds on the bias of Heston's scheme and of a fitted exercise rule. */
    private static final double BIAS = 0.001;

    private static final double GREEK_BIAS = 0.003;

    /** The error of a reference Greek, which is printed with seven decimals and may come from finite differences. */
    private static final double REFERENCE_ERROR = 1e-7;

    static List<ReferencePrice> references() {
        return ReferencePrice.all();
    }

    @ParameterizedTest
    @MethodSource("references")
    void agreeOnTheCpu(ReferencePrice reference) {
        Option option = reference.option();
        check(reference, TestOptions.CPU.withPaths(option.model() instanceof Heston ? 1 << 17 : 1 << 20));
    }

    @ParameterizedTest
    @MethodSource("references")
    @Tag("gpu")
    void agreeToMoreDigitsOnTheGpu(ReferencePrice reference) {
        Needs.gpu();
        check(reference, TestOptions.CPU.withDevice(Device.GPU).withPaths(1 << 24));
    }

    private static void check(ReferencePrice reference, PricerOptions options) {
        Option option = reference.option();
        Valuation found = TestOptions.price(
                        options.withGreeks(!reference.greeks().isEmpty()), List.of(option))
                .getFirst();
        boolean bermudan = option.product() == Product.BERMUDAN;
        double bias = bermudan || option.model() instanceof Heston ? BIAS : 0;
        assertNear("price", found.price(), reference.price(), bias);
        assertThat(found.price().standardError()).isPositive().isLessThan(0.04);
        found.greeks()
                .ifPresent(greeks -> Map.of("delta", greeks.delta(), "gamma", greeks.gamma(), "vega", greeks.vega())
                        .forEach((name, greek) ->
                                assertNear(name, greek, reference.greeks().get(name), bias > 0 ? GREEK_BIAS : 0)));
    }

    private static void assertNear(String name, Estimate found, double expected, double bias) {
        assertThat(found.value())
                .as("%s: %s", name, found)
                .isCloseTo(expected, within(4 * found.standardError() + bias * Math.abs(expected) + REFERENCE_ERROR));
    }

    @ParameterizedTest
    @CsvSource({
        "eu1, NONE",
        "eu1, BOTH",
        "dig, BOTH",
        "aa1, CONTROL",
        "aa1, BOTH",
        "b1, BOTH",
        "lp5, ANTITHETIC",
        "mx, BOTH"
    })
    void about95PercentOfIntervalsCoverThePrice(String id, VarianceReduction reduction) {
        ReferencePrice reference = ReferencePrice.named(id);
        int covered = 0;
        for (int seed = 0; seed < 1000; seed++) {
            PricerOptions options = TestOptions.CPU
                    .withSeed(seed)
                    .withPaths(4000)
                    .withThreads(1)
                    .withVarianceReduction(reduction);
            Estimate price = TestOptions.price(options, List.of(reference.option()))
                    .getFirst()
                    .price();
            covered += Math.abs(price.value() - reference.price()) < 1.96 * price.standardError() ? 1 : 0;
        }
        // Three and a half standard deviations of a binomial count.
        assertThat(covered).isBetween(926, 974);
    }
}
