package dev.lockstep.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the identities that must hold in any model, and the cases that have a closed-form answer. */
class IdentitiesTest {
    private static final PricerOptions PLAIN =
            TestOptions.CPU.withPaths(1 << 16).withVarianceReduction(VarianceReduction.NONE);
    private static final PricerOptions GREEKS =
            TestOptions.CPU.withPaths(1 << 17).withGreeks(true);

    static List<Model> models() {
        return List.of(TestOptions.LOGNORMAL, TestOptions.HESTON);
    }

    private static Estimate price(PricerOptions options, Option.Builder option) {
        return TestOptions.price(options, option).price();
    }

    private static void assertAgree(Estimate one, Estimate other) {
        assertThat(one.value()).isCloseTo(other.value(), within(4 * (one.standardError() + other.standardError())));
    }

    @ParameterizedTest
    @MethodSource("models")
    void aCallLessAPutIsAForward(Model model) {
        double meanForward = IntStream.rangeClosed(1, 6)
                .mapToDouble(date -> 100 * Math.exp(0.03 * date / 6))
                .average()
                .orElseThrow();
        Map.of(Product.EUROPEAN, 100 * Math.exp(0.03), Product.ASIAN_ARITHMETIC, meanForward)
                .forEach((product, forward) -> {
                    Estimate call = price(PLAIN, TestOptions.terms(product, OptionType.CALL, model));
                    Estimate put = price(PLAIN, TestOptions.terms(product, OptionType.PUT, model));
                    assertAgree(
                            call, new Estimate(put.value() + Math.exp(-0.04) * (forward - 105), put.standardError()));
                });
        double digitals = Arrays.stream(OptionType.values())
                .mapToDouble(type -> price(PLAIN, TestOptions.terms(Product.DIGITAL, type, model))
                        .value())
                .sum();
        assertThat(digitals).isCloseTo(Math.exp(-0.04), within(1e-4));
    }

    @ParameterizedTest
    @MethodSource("models")
    void inAndOutMakeAEuropean(Model model) {
        for (OptionType type : OptionType.values()) {
            Estimate european = price(PLAIN, TestOptions.terms(Product.EUROPEAN, type, model));
            for (UnaryOperator<Option.Builder> monitoring :
                    List.<UnaryOperator<Option.Builder>>of(option -> option.dates(4), Option.Builder::continuous)) {
                for (String side : List.of("DOWN", "UP")) {
                    Option.Builder barrier = monitoring
                            .apply(TestOptions.terms(Product.BARRIER, type, model))
                            .barrier(side.equals("UP") ? 115 : 90);
                    Estimate in = price(PLAIN, barrier.barrierType(BarrierType.valueOf(side + "_IN")));
                    Estimate out = price(PLAIN, barrier.barrierType(BarrierType.valueOf(side + "_OUT")));
                    assertThat(Math.min(in.value(), out.value())).isPositive();
                    assertAgree(
                            new Estimate(in.value() + out.value(), Math.max(in.standardError(), out.standardError())),
                            european);
                }
            }
        }
    }

    @Test
    void hestonWithConstantVarianceIsBlackScholes() {
        for (Product product : Product.values()) {
            for (double xi : new double[] {0, 1e-6}) {
                Valuation heston = TestOptions.price(
                        GREEKS.withStepsPerYear(12),
                        TestOptions.terms(
                                product, OptionType.PUT, new Heston(100, 0.04, 0.01, 0.09, 0, 0.09, xi, -0.5)));
                Valuation lognormal =
                        TestOptions.price(GREEKS, TestOptions.terms(product, OptionType.PUT, TestOptions.LOGNORMAL));
                assertAgree(heston.price(), lognormal.price());

                assertAgree(
                        heston.greeks().orElseThrow().delta(),
                        lognormal.greeks().orElseThrow().delta());
                assertAgree(
                        heston.greeks().orElseThrow().gamma(),
                        lognormal.greeks().orElseThrow().gamma());
                assertAgree(
                        heston.greeks().orElseThrow().vega(),
                        lognormal.greeks().orElseThrow().vega());
            }
        }
    }

    /** Checks products that have no reference Greeks. The errors of the prices bound those of their differences. */
    @ParameterizedTest
    @EnumSource(names = {"ASIAN_ARITHMETIC", "BARRIER", "LOOKBACK", "BASKET"})
    void greeksAreTheSlopesOfPrices(Product product) {
        BiFunction<Double, Double, Option.Builder> option = (spot, volatility) -> {
            var assets = new ArrayList<>(List.of(new Asset(100 + spot, 0.3 + volatility, 0.01)));
            if (product == Product.BASKET) {
                assets.add(new Asset(80 + spot, 0.2 + volatility, 0));
            }
            return TestOptions.terms(product, OptionType.CALL, new BlackScholes(0.04, assets, List.of(0.4)));
        };
        PricerOptions many = TestOptions.CPU.withPaths(1 << 21);
        Valuation middle = TestOptions.price(many.withGreeks(true), option.apply(0.0, 0.0));
        Greeks greeks = middle.greeks().orElseThrow();
        double up = price(many, option.apply(2.0, 0.0)).value();
        double down = price(many, option.apply(-2.0, 0.0)).value();
        double wilder = price(many, option.apply(0.0, 0.02)).value()
                - price(many, option.apply(0.0, -0.02)).value();
        assertThat(greeks.delta().value()).isCloseTo((up - down) / 4, withinPercentage(1));
        assertThat(greeks.gamma().value()).isCloseTo((up - 2 * middle.price().value() + down) / 4, within(0.001));
        assertThat(greeks.vega().value()).isCloseTo(wilder / 0.04, withinPercentage(2));
    }

    @Test
    void withoutVolatilityThePricesAreThoseOfTheForward() {
        double forward = 100 * Math.exp(0.1);
        double discount = Math.exp(-0.1);
        double mean = IntStream.rangeClosed(1, 6)
                .mapToDouble(date -> 100 * Math.exp(0.1 * date / 6))
                .average()
                .orElseThrow();
        for (Model model : List.of(BlackScholes.of(100, 0.1, 0), new Heston(100, 0.1, 0, 0, 2, 0, 0.5, -0.5))) {
            for (Product product : Product.values()) {
                double expected = discount
                        * switch (product) {
                            case DIGITAL -> 1;
                            case ASIAN_ARITHMETIC -> mean - 105;
                            case ASIAN_GEOMETRIC -> 100 * Math.exp(0.1 * 7 / 12) - 105;
                            case LOOKBACK -> forward - 100;
                            default -> forward - 105;
                        };
                Valuation found = TestOptions.price(GREEKS, TestOptions.terms(product, OptionType.CALL, model));
                assertThat(found.price().value()).as("%s", product).isCloseTo(expected, within(1e-11));
                assertThat(found.price().standardError()).isZero();
                assertThat(found.greeks().orElseThrow().gamma().value()).isCloseTo(0, within(1e-12));
            }
            assertThat(TestOptions.price(
                                    GREEKS,
                                    TestOptions.terms(Product.BARRIER, OptionType.CALL, model)
                                            .continuous())
                            .greeks()
                            .orElseThrow()
                            .delta()
                            .value())
                    .isCloseTo(1, within(1e-12));
            assertThat(price(GREEKS, TestOptions.terms(Product.BERMUDAN, OptionType.PUT, model))
                            .value())
                    .isCloseTo(105 * Math.exp(-0.1 / 6) - 100, within(1e-11));
        }
    }

    @ParameterizedTest
    @MethodSource("models")
    void atMaturityAnOptionIsWorthItsPayoff(Model model) {
        for (Product product : Product.values()) {
            Valuation found = TestOptions.price(
                    GREEKS, TestOptions.terms(product, OptionType.PUT, model).maturity(0));
            boolean vanilla = product != Product.DIGITAL && product != Product.LOOKBACK;
            assertThat(found.price())
                    .as("%s", product)
                    .isEqualTo(new Estimate(vanilla ? 5 : product == Product.DIGITAL ? 1 : 0, 0));
            assertThat(found.greeks())
                    .contains(new Greeks(new Estimate(vanilla ? -1 : 0, 0), new Estimate(0, 0), new Estimate(0, 0)));
        }
    }

    @Test
    void aContinuousBarrierThatTheSpotHasReachedIsHit() {
        Option.Builder option = TestOptions.terms(Product.BARRIER, OptionType.CALL, TestOptions.LOGNORMAL)
                .continuous()
                .barrier(100);
        Valuation out = TestOptions.price(GREEKS, option);
        assertThat(out.price().value()).isZero();
        assertThat(out.greeks().orElseThrow().gamma().value()).isZero();
        assertAgree(
                price(GREEKS, option.barrierType(BarrierType.DOWN_IN)),
                price(GREEKS, TestOptions.terms(Product.EUROPEAN, OptionType.CALL, TestOptions.LOGNORMAL)));
    }

    @Test
    void assetsThatMoveAsOneAreOneAsset() {
        var twins = new BlackScholes(0.04, Collections.nCopies(3, new Asset(100, 0.3, 0.01)), List.of(1.0));
        Valuation best = TestOptions.price(GREEKS, TestOptions.terms(Product.BEST_OF, OptionType.CALL, twins));
        Valuation single =
                TestOptions.price(GREEKS, TestOptions.terms(Product.EUROPEAN, OptionType.CALL, TestOptions.LOGNORMAL));
        assertAgree(best.price(), single.price());
        assertAgree(
                best.greeks().orElseThrow().gamma(),
                single.greeks().orElseThrow().gamma());
    }

    /**
     * The expected value is from quadrature. The put is the integral of the probability that all assets end below a
     * level, which for independent assets is a power of one asset's probability.
     */
    @Test
    void aPutOnTheBestOfManyIsFoundThoughAllMustFallAtOnce() {
        var many = new BlackScholes(0.05, Collections.nCopies(20, new Asset(100, 0.2, 0.02)), List.of(0.0));
        Estimate found = price(
                TestOptions.CPU,
                TestOptions.terms(Product.BEST_OF, OptionType.PUT, many).strike(100));
        assertThat(found.value()).isCloseTo(4.588e-7, within(4 * found.standardError()));
        assertThat(found.standardError()).isLessThan(4.588e-8);
    }

    /** The expected values are from Black's formula. */
    @Test
    void aFewPathsThatAllEndInTheMoneyDoNotClaimToBeExact() {
        var model = new BlackScholes(0.05, List.of(new Asset(100, 0.2, 0.02)), List.of());
        for (int seed = 0; seed < 5; seed++) {
            PricerOptions few = TestOptions.CPU.withSeed(seed).withPaths(64);
            Map.of(Product.EUROPEAN, 31.59688, Product.DIGITAL, 0.919484).forEach((product, expected) -> {
                Estimate found = price(
                        few, TestOptions.terms(product, OptionType.CALL, model).strike(70));
                assertThat(found.value()).isCloseTo(expected, within(4 * found.standardError()));
            });
        }
    }

    @Test
    void aBermudanOfAnInstantIsWorthItsPayoff() {
        Option.Builder option = TestOptions.terms(Product.BERMUDAN, OptionType.CALL, TestOptions.LOGNORMAL);
        assertThat(price(PLAIN, option.strike(95).maturity(1e-30)).value()).isCloseTo(5, within(1e-6));
    }

    @Test
    void aCallWithoutDividendsIsNeverExercisedEarly() {
        BlackScholes model = BlackScholes.of(100, 0.04, 0.3);
        assertThat(price(PLAIN, TestOptions.terms(Product.BERMUDAN, OptionType.CALL, model)))
                .isEqualTo(price(PLAIN, TestOptions.terms(Product.EUROPEAN, OptionType.CALL, model)));
    }

    /**
     * The control's coefficient is huge here, and would magnify the spot's rounding. The expected value is from Black's
     * formula.
     */
    @Test
    void aQuietOptionOfOneDayKeepsItsDigits() {
        double spot = 1.1000000536;
        Option.Builder option = TestOptions.terms(Product.EUROPEAN, OptionType.CALL, BlackScholes.of(spot, 0, 0.04))
                .strike(spot)
                .maturity(1 / 400.0);
        Estimate found = price(TestOptions.CPU.withPaths(1 << 22), option);
        assertThat(found.value()).isCloseTo(spot * 0.002 / Math.sqrt(2 * Math.PI), within(4 * found.standardError()));
        assertThat(found.standardError()).isLessThan(1e-6);
    }
}
