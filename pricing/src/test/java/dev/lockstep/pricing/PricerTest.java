package dev.lockstep.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.runtime.Monitor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Checks the pricer's stopping rules, warnings, cancellation and refusals. */
class PricerTest {
    private static final Option.Builder ASIAN =
            TestOptions.terms(Product.ASIAN_ARITHMETIC, OptionType.CALL, TestOptions.LOGNORMAL);

    private static Option.Builder european(Model model) {
        return TestOptions.terms(Product.EUROPEAN, OptionType.CALL, model);
    }

    private static void assertRefused(String term, String cause, Supplier<?> attempt) {
        assertThatThrownBy(attempt::get)
                .hasMessageContaining(cause)
                .isInstanceOfSatisfying(
                        InvalidOptionException.class, e -> assertThat(e.term()).isEqualTo(term));
    }

    @Test
    void aToleranceIsMetWithLittleToSpare() {
        Estimate price =
                TestOptions.price(TestOptions.CPU.withTolerance(6e-4), ASIAN).price();
        assertThat(price.standardError()).isBetween(5e-4, 6e-4);
    }

    @Test
    void aToleranceIsNotMetByPathsThatAllPayNothing() {
        // One path in 1.2 million ends in the money.
        Valuation rare = TestOptions.price(
                TestOptions.CPU.withTolerance(1e-3),
                european(BlackScholes.of(100, 0, 0.2)).strike(255));
        assertThat(rare.price().value()).isPositive();
    }

    @Test
    void aControlDoesNotHideTheErrorOfAFarStrike() {
        var twins = new BlackScholes(0.05, Collections.nCopies(2, new Asset(100, 0.2, 0)), List.of(0.5));
        for (int seed = 0; seed < 20; seed++) {
            Estimate price = TestOptions.price(
                            TestOptions.CPU.withSeed(seed).withPaths(1 << 16),
                            TestOptions.terms(Product.BASKET, OptionType.CALL, twins)
                                    .strike(215))
                    .price();
            // The expected value is from quadrature. Without importance sampling, one path in 100,000 pays.
            assertThat(price.value()).isCloseTo(9.99392e-05, within(4 * price.standardError()));
        }
    }

    @Test
    void eachKindOfVarianceReductionLowersTheError() {
        ToDoubleFunction<VarianceReduction> error = reduction -> TestOptions.price(
                        TestOptions.CPU.withPaths(1 << 16).withVarianceReduction(reduction), ASIAN)
                .price()
                .standardError();
        double plain = error.applyAsDouble(VarianceReduction.NONE);
        assertThat(error.applyAsDouble(VarianceReduction.ANTITHETIC)).isLessThan(0.9 * plain);
        assertThat(error.applyAsDouble(VarianceReduction.CONTROL)).isLessThan(plain / 15);
        assertThat(error.applyAsDouble(VarianceReduction.BOTH)).isLessThan(plain / 15);
    }

    @Test
    void anOptionThatFailsLeavesTheOthersPriced() {
        List<Option> book = List.of(
                european(TestOptions.HESTON).maturity(200).build(),
                european(BlackScholes.of(1e6, 0, 0.2)).build(),
                ASIAN.build());
        var outcomes = new TreeMap<Integer, String>();
        try (Pricer pricer = Pricer.of(TestOptions.CPU.withTolerance(0.01).withStepsPerYear(1000))) {
            pricer.price(book, Monitor.NONE, new Pricer.Listener() {
                @Override
                public void priced(int index, Valuation valuation) {
                    outcomes.put(index, "priced");
                }

                @Override
                public void failed(int index, InvalidOptionException failure) {
                    outcomes.put(index, failure.term());
                }
            });
        }
        assertThat(outcomes.values()).containsExactly("steps_per_year", "tolerance", "priced");
    }

    @Test
    void aMonitorHearsOfProgressAndCanCancel() {
        var shares = new ArrayList<Double>();
        var monitor = new Monitor() {
            @Override
            public void progress(double share) {
                shares.add(share);
            }

            @Override
            public boolean cancelled() {
                return shares.size() > 2;
            }
        };
        try (Pricer pricer = Pricer.of(TestOptions.CPU.withPaths(1L << 40))) {
            assertThatThrownBy(() -> pricer.price(List.of(ASIAN.build()), monitor))
                    .isInstanceOf(CancellationException.class);
        }
        assertThat(shares).hasSize(3).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void aPricerIsAsGoodAsNewAfterACancelledCall() {
        var cancelled = new Monitor() {
            @Override
            public boolean cancelled() {
                return true;
            }
        };
        PricerOptions options = TestOptions.CPU.withPaths(1000);
        try (Pricer pricer = Pricer.of(options)) {
            assertThatThrownBy(() -> pricer.price(List.of(ASIAN.build()), cancelled))
                    .isInstanceOf(CancellationException.class);
            assertThat(pricer.price(ASIAN.build())).isEqualTo(TestOptions.price(options, ASIAN));
        }
    }

    @Test
    void aBookOfSeveralBatchesIsPricedInItsOrder() {
        List<Option> book = IntStream.range(0, 5000)
                .mapToObj(i ->
                        european(TestOptions.LOGNORMAL).strike(50 + i / 100.0).build())
                .toList();
        List<Valuation> found = TestOptions.price(TestOptions.CPU.withPaths(101), book);
        assertThat(found.stream().map(valuation -> -valuation.price().value()).toList())
                .hasSize(5000)
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(found).allMatch(valuation -> valuation.paths() == 102);
    }

    /**
     * Returns an option that pays only if the path ends between the strike and the barrier, as one path in 5,000 does.
     */
    private static Option.Builder narrow() {
        return TestOptions.terms(Product.BARRIER, OptionType.CALL, BlackScholes.of(100, 0, 0.2))
                .strike(110)
                .dates(1)
                .barrier(110.013)
                .barrierType(BarrierType.UP_OUT);
    }

    @Test
    void anErrorThatFewPathsDecideComesWithAWarning() {
        assertThat(TestOptions.price(TestOptions.CPU.withPaths(30_000), narrow())
                        .warning())
                .hasValueSatisfying(warning -> assertThat(warning).contains("few of these paths"));
        assertThat(TestOptions.price(TestOptions.CPU, narrow()).warning()).isEmpty();
        assertThat(TestOptions.price(TestOptions.CPU.withPaths(1000), european(TestOptions.HESTON))
                        .warning())
                .isEmpty();
    }

    @Test
    void byDefaultPathsAreAddedUntilEachErrorIsSmallAndThePriceStaysAsItWas() {
        Valuation alone = TestOptions.price(TestOptions.CPU, narrow());
        Valuation withGreeks = TestOptions.price(TestOptions.CPU.withGreeks(true), narrow());
        assertThat(alone.paths()).isGreaterThan(1 << 20);
        assertThat(alone.price().standardError()).isLessThan(alone.price().value() / 10);
        assertThat(withGreeks.price()).isEqualTo(alone.price());
        assertThat(TestOptions.price(TestOptions.CPU.withPaths(1 << 20), narrow())
                        .paths())
                .isEqualTo(1 << 20);
        assertThat(TestOptions.price(TestOptions.CPU, european(TestOptions.LOGNORMAL))
                        .paths())
                .isEqualTo(1 << 20);

        // A digital's gamma passes through zero near this strike.
        Option.Builder digital = TestOptions.terms(Product.DIGITAL, OptionType.CALL, BlackScholes.of(100, 0, 0.2))
                .strike(102.2);
        Valuation rough = TestOptions.price(TestOptions.CPU.withGreeks(true), digital);
        assertThat(rough.paths()).isGreaterThan(1 << 20);
        assertThat(rough.price())
                .isEqualTo(TestOptions.price(TestOptions.CPU, digital).price());
    }

    @Test
    void aTermThatTheProductDoesNotReadIsRefused() {
        assertRefused(
                "barrier", "would not be used", european(TestOptions.LOGNORMAL).barrier(90)::build);
        assertRefused(
                "dates", "would not be used", european(TestOptions.LOGNORMAL).dates(12)::build);
        assertRefused(
                "strike",
                "would not be used",
                TestOptions.terms(Product.LOOKBACK, OptionType.PUT, TestOptions.LOGNORMAL)
                        .strike(100)::build);
    }

    @Test
    void badTermsAreNamed() {
        List<Asset> three = Collections.nCopies(3, new Asset(100, 0.2, 0));
        assertRefused("volatility", "cannot be negative", () -> new Asset(100, -0.2, 0));
        assertRefused("spot", "NaN", () -> new Asset(Double.NaN, 0.2, 0));
        assertRefused("rho", "from -1 to 1", () -> new Heston(100, 0, 0, 0.04, 1, 0.04, 1, -1.1));
        assertRefused("correlation", "missing", () -> new BlackScholes(0, three, List.of()));
        assertRefused("correlation", "at least -1/2", () -> new BlackScholes(0, three, List.of(-0.6)));
        assertRefused("correlation", "semidefinite", () -> new BlackScholes(0, three, List.of(1.0, 0.5, 0.6)));
        assertRefused(
                "spot",
                "one asset",
                () -> european(new BlackScholes(0, three, List.of(-0.5))).build());
        assertRefused(
                "strike",
                "missing",
                () -> Option.builder(Product.DIGITAL, OptionType.PUT, TestOptions.HESTON)
                        .maturity(1)
                        .build());
        assertRefused(
                "dates",
                "continuous",
                () -> TestOptions.terms(Product.LOOKBACK, OptionType.PUT, TestOptions.HESTON)
                        .continuous()
                        .build());
        Option.Builder needle = TestOptions.terms(Product.DIGITAL, OptionType.CALL, BlackScholes.of(100, 0, 1e-30))
                .strike(1);
        assertRefused(
                "volatility",
                "overflow",
                () -> TestOptions.price(TestOptions.CPU.withPaths(100).withGreeks(true), needle));
        assertRefused(
                "volatility",
                "too much",
                () -> european(BlackScholes.of(100, 0, 20)).build());
    }

    @Test
    void oddButLegalOptionsGiveFiniteNumbers() {
        var random = new SplittableRandom(8);
        ToDoubleFunction<double[]> any = values -> values[random.nextInt(values.length)];
        var book = new ArrayList<Option>();
        while (book.size() < 1500) {
            double spot = any.applyAsDouble(new double[] {1e-6, 1, 100, 1e9});
            double rate = any.applyAsDouble(new double[] {-0.05, 0, 0.3});
            double volatility = any.applyAsDouble(new double[] {0, 1e-9, 0.2, 2});
            Model model = random.nextBoolean()
                    ? BlackScholes.of(spot, rate, volatility)
                    : new Heston(
                            spot,
                            rate,
                            0.02,
                            volatility * volatility,
                            any.applyAsDouble(new double[] {0, 1, 5}),
                            any.applyAsDouble(new double[] {0, 0.04}),
                            any.applyAsDouble(new double[] {0, 1e-7, 3}),
                            any.applyAsDouble(new double[] {-1, 0, 0.9, 1}));
            Product product = TestOptions.any(random, Product.values());
            Option.Builder option = TestOptions.terms(
                            product,
                            TestOptions.any(random, OptionType.values()),
                            model,
                            spot * any.applyAsDouble(new double[] {0, 1, 1.2}),
                            random.nextInt(1, 4),
                            spot * any.applyAsDouble(new double[] {0.5, 1, 1.000001}),
                            TestOptions.any(random, BarrierType.values()))
                    .maturity(any.applyAsDouble(new double[] {0, 1e-9, 2}));
            if (spot * volatility > 0 && spot * volatility < 1e-12) {
                // A digital's gamma would be beyond any float, which is refused.
                continue;
            }
            book.add((product == Product.BARRIER && random.nextBoolean() ? option.continuous() : option).build());
        }
        try (Pricer pricer =
                Pricer.of(TestOptions.CPU.withPaths(256).withGreeks(true).withStepsPerYear(2))) {
            for (Option option : book) {
                assertThatCode(() -> {
                            Valuation found = pricer.price(option);
                            Greeks greeks = found.greeks().orElseThrow();
                            assertThat(List.of(found.price(), greeks.delta(), greeks.gamma(), greeks.vega()))
                                    .allMatch(each -> Double.isFinite(each.value() + each.standardError()));
                        })
                        .as("%s, %s", option, PricingRun.terms(option))
                        .doesNotThrowAnyException();
            }
        }
    }
}
