package dev.lockstep.spark.pricing;

import dev.lockstep.pricing.Asset;
import dev.lockstep.pricing.BarrierType;
import dev.lockstep.pricing.BlackScholes;
import dev.lockstep.pricing.Heston;
import dev.lockstep.pricing.Model;
import dev.lockstep.pricing.Option;
import dev.lockstep.pricing.OptionType;
import dev.lockstep.pricing.Pricer;
import dev.lockstep.pricing.Product;
import dev.lockstep.pricing.Valuation;
import java.util.ArrayList;
import java.util.List;

/** Builds the options that the Spark tests price. */
public final class TestPortfolios {
    private TestPortfolios() {}

    /**
     * Returns every product in both models, and a Bermudan option without randomness. The models' numbers all differ,
     * so that mixing two up would change a price.
     */
    public static List<Option> everyKind() {
        var portfolio = new ArrayList<Option>();
        for (Product product : Product.values()) {
            boolean several = product == Product.BASKET || product == Product.BEST_OF;
            List<Asset> assets = List.of(new Asset(100, 0.3, 0.01), new Asset(95, 0.2, 0.02));
            portfolio.add(option(
                    product,
                    new BlackScholes(0.04, assets.subList(0, several ? 2 : 1), several ? List.of(0.5) : List.of())));
            portfolio.add(option(product, new Heston(101, 0.03, 0.015, 0.05, 1.5, 0.06, 0.9, -0.7)));
        }
        portfolio.add(option(Product.BERMUDAN, BlackScholes.of(90, 0.05, 0)));
        return portfolio;
    }

    private static Option option(Product product, Model model) {
        Option.Builder option = Option.builder(product, OptionType.PUT, model).maturity(0.25);
        if (product.terms().contains("strike")) {
            option.strike(105);
        }
        if (product.terms().contains("dates")) {
            option.dates(4);
        }
        return (product == Product.BARRIER ? option.barrier(85).barrierType(BarrierType.DOWN_IN) : option).build();
    }

    public static List<Valuation> price(Pricer pricer) {
        try (pricer) {
            return pricer.price(everyKind());
        }
    }
}
