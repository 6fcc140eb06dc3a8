package dev.lockstep.bench.price;

import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.pricing.Asset;
import dev.lockstep.pricing.BarrierType;
import dev.lockstep.pricing.BlackScholes;
import dev.lockstep.pricing.Heston;
import dev.lockstep.pricing.Model;
import dev.lockstep.pricing.Option;
import dev.lockstep.pricing.OptionType;
import dev.lockstep.pricing.PricerOptions;
import dev.lockstep.pricing.Product;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Times the products other than the Asian call, one at a time and as a large list of small options. */
final class ProductRates {
    private static final int OPTIONS = 10_000;
    private static final int SMALL_PATHS = 10_000;
    private static final long MULTIPROCESSOR_STEPS = 1 << 27;
    private static final int DATES = 50;

    /** This is more than the model needs at any number of paths, so every path takes exactly this many steps. */
    private static final int HESTON_STEPS = 512;

    private static final BlackScholes ONE_ASSET = BlackScholes.of(100, 0.05, 0.2);

    private ProductRates() {}

    /** Times options of five products with many strikes and maturities. The time includes recording their programs. */
    static List<RateRow> smallOptions(PricerOptions options) {
        List<Product> products =
                List.of(Product.EUROPEAN, Product.DIGITAL, Product.ASIAN_ARITHMETIC, Product.BARRIER, Product.LOOKBACK);
        List<Option> book = IntStream.range(0, OPTIONS)
                .mapToObj(i -> call(products.get(i % products.size()), ONE_ASSET, 80 + i % 41, 12)
                        .maturity(0.25 * (1 + i % 8))
                        .build())
                .toList();
        double seconds = TimedPricing.of(options.withPaths(SMALL_PATHS), book).seconds();
        return List.of(RateRow.of("10,000 options of 10,000 paths", OPTIONS / seconds, "options/s")
                .withNote("five products, three of them with 12 dates"));
    }

    static List<RateRow> products(Machine machine) {
        PricerOptions options = TimedPricing.gpu(machine).withStepsPerYear(HESTON_STEPS);
        long steps = MULTIPROCESSOR_STEPS * machine.gpu().multiprocessors();
        var basket = new BlackScholes(0.05, Collections.nCopies(4, new Asset(100, 0.2, 0)), List.of(0.5));
        var heston = new Heston(100, 0.05, 0, 0.04, 1.5, 0.04, 0.5, -0.7);
        return List.of(
                rate("European", call(Product.EUROPEAN, ONE_ASSET), 1, options, steps),
                rate("European with Greeks", call(Product.EUROPEAN, ONE_ASSET), 1, options.withGreeks(true), steps),
                rate("Barrier, 50 dates", call(Product.BARRIER, ONE_ASSET), DATES, options, steps),
                rate("Basket of four", call(Product.BASKET, basket), 1, options, steps),
                rate("Heston European, 512 steps", call(Product.EUROPEAN, heston), HESTON_STEPS, options, steps));
    }

    private static RateRow rate(
            String name, Option.Builder option, int stepsPerPath, PricerOptions options, long steps) {
        return TimedPricing.of(options.withPaths(steps / stepsPerPath), List.of(option.build()))
                .steps(name, stepsPerPath);
    }

    private static Option.Builder call(Product product, Model model) {
        return call(product, model, 100, DATES);
    }

    private static Option.Builder call(Product product, Model model, double strike, int dates) {
        Option.Builder call = Option.builder(product, OptionType.CALL, model).maturity(1);
        if (product.terms().contains("strike")) {
            call.strike(strike);
        }
        if (product.terms().contains("dates")) {
            call.dates(dates);
        }
        return product == Product.BARRIER ? call.barrier(90).barrierType(BarrierType.DOWN_OUT) : call;
    }
}
