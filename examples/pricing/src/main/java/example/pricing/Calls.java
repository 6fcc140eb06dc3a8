package example.pricing;

import dev.lockstep.pricing.BlackScholes;
import dev.lockstep.pricing.Model;
import dev.lockstep.pricing.Option;
import dev.lockstep.pricing.OptionType;
import dev.lockstep.pricing.Pricer;
import dev.lockstep.pricing.PricerOptions;
import dev.lockstep.pricing.Product;
import dev.lockstep.pricing.Valuation;
import java.util.List;
import java.util.Locale;

/** Prices a European and an Asian call on one share, each to a standard error of a tenth of a cent. */
public class Calls {
    static final double SPOT = 100;
    static final double RATE = 0.05;
    static final double VOLATILITY = 0.2;

    public static void main(String[] args) {
        Model model = BlackScholes.of(SPOT, RATE, VOLATILITY);
        List<Option> book = List.of(
                Option.builder(Product.EUROPEAN, OptionType.CALL, model)
                        .strike(100)
                        .maturity(1)
                        .build(),
                Option.builder(Product.ASIAN_GEOMETRIC, OptionType.CALL, model)
                        .strike(100)
                        .maturity(1)
                        .dates(12)
                        .build());

        try (var pricer = Pricer.of(PricerOptions.DEFAULT.withSeed(42).withTolerance(0.001))) {
            for (Option option : book) {
                Valuation valuation = pricer.price(option);
                System.out.printf(
                        Locale.ROOT,
                        "%s call: %.2f%n",
                        option.product(),
                        valuation.price().value());
            }
        }
    }
}
