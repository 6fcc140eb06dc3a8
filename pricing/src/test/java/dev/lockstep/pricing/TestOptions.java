package dev.lockstep.pricing;

import dev.lockstep.runtime.Device;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Builds options for tests, and prices them in one call. */
final class TestOptions {
    static final PricerOptions CPU =
            PricerOptions.DEFAULT.withDevice(Device.CPU).withSeed(1);
    static final BlackScholes LOGNORMAL = new BlackScholes(0.04, List.of(new Asset(100, 0.3, 0.01)), List.of());
    static final Heston HESTON = new Heston(100, 0.04, 0.01, 0.05, 1.5, 0.04, 0.9, -0.7);

    private TestOptions() {}

    /** Returns a builder that has every term that the product needs. */
    static Option.Builder terms(Product product, OptionType type, Model model) {
        return terms(product, type, model, 105, 6, 85, BarrierType.DOWN_OUT);
    }

    static Option.Builder terms(
            Product product, OptionType type, Model model, double strike, int dates, double barrier, BarrierType kind) {
        Option.Builder option = Option.builder(product, type, model).maturity(1);
        if (product.terms().contains("strike")) {
            option.strike(strike);
        }
        if (product.terms().contains("dates")) {
            option.dates(dates);
        }
        return product == Product.BARRIER ? option.barrier(barrier).barrierType(kind) : option;
    }

    static Valuation price(PricerOptions options, Option.Builder option) {
        return price(options, List.of(option.build())).getFirst();
    }

    static List<Valuation> price(PricerOptions options, List<Option> book) {
        try (Pricer pricer = Pricer.of(options)) {
            return pricer.price(book);
        }
    }

    static <T> T any(SplittableRandom random, T[] values) {
        return values[random.nextInt(values.length)];
    }

    /**
     * Returns every product in every model with random terms, including continuous barriers and a model without a
     * density.
     */
    static List<Option> everyKind(long seed) {
        var random = new SplittableRandom(seed);
        var book = new ArrayList<Option>();
        for (Product product : Product.values()) {
            int assets = product == Product.BASKET || product == Product.BEST_OF ? 3 : 1;
            for (Model model : List.of(lognormal(random, assets), heston(random, random.nextDouble(-0.9, 0.9)))) {
                book.add(terms(random, product, model).build());
                if (product == Product.BARRIER) {
                    book.add(terms(random, product, model).continuous().build());
                }
            }
        }
        book.add(terms(random, Product.DIGITAL, heston(random, -1)).build());
        return book;
    }

    private static Option.Builder terms(SplittableRandom random, Product product, Model model) {
        BarrierType barrier = any(random, BarrierType.values());
        OptionType type = random.nextBoolean() ? OptionType.CALL : OptionType.PUT;
        // A third of the strikes are far enough to be sampled by tilts.
        double strike = random.nextDouble(90, 110) * any(random, new Double[] {1.0, 1.0, 1.0, 1.0, 0.4, 2.5});
        double level = barrier.toString().startsWith("down") ? 88 : 115;
        return terms(product, type, model, strike, random.nextInt(1, 20), level, barrier)
                .maturity(random.nextDouble(0.1, 1.5));
    }

    private static Model lognormal(SplittableRandom random, int count) {
        List<Asset> assets = IntStream.range(0, count)
                .mapToObj(_ ->
                        new Asset(random.nextDouble(95, 105), random.nextDouble(0.1, 0.6), random.nextDouble(0.05)))
                .toList();
        return new BlackScholes(random.nextDouble(-0.01, 0.08), assets, List.of(random.nextDouble(-0.4, 0.9)));
    }

    private static Model heston(SplittableRandom random, double rho) {
        return new Heston(
                100,
                0.03,
                0.01,
                random.nextDouble(0.01, 0.1),
                random.nextDouble(3),
                0.04,
                random.nextDouble(0.3, 1.5),
                rho);
    }
}
