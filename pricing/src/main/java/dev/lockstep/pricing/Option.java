package dev.lockstep.pricing;

import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/**
 * An option contract together with the model in which it is priced. It is immutable, and is checked when it is built.
 */
public final class Option {
    /** The maximum number of dates of an option. A Bermudan option may have 4,096. */
    public static final int MAX_DATES = 100_000;

    private static final int MAX_BERMUDAN_DATES = 4096;

    private final Product product;
    private final OptionType type;
    private final Model model;

    // A term that the product does not use has no meaning here, except that such a product has one date.
    final double strike;
    final double maturity;
    final int dates;
    final boolean continuous;
    final double barrier;
    final BarrierType barrierType;

    private Option(Builder builder, boolean dated) {
        this.product = builder.product;
        this.type = builder.type;
        this.model = builder.model;
        this.strike = builder.strike;
        this.maturity = builder.maturity;
        this.dates = dated ? builder.dates : 1;
        this.continuous = dated && builder.continuous;
        this.barrier = builder.barrier;
        this.barrierType = builder.barrierType;
    }

    public static Builder builder(Product product, OptionType type, Model model) {
        return new Builder(product, type, model);
    }

    public Product product() {
        return product;
    }

    public OptionType type() {
        return type;
    }

    public Model model() {
        return model;
    }

    @Override
    public String toString() {
        return product + " " + type() + " in " + model;
    }

    /**
     * Collects an option's terms. It requires those that the {@linkplain Product#terms product} uses, and refuses
     * others.
     */
    public static final class Builder {
        private final Product product;
        private final OptionType type;
        private final Model model;
        private final Set<String> given = new HashSet<>();
        private double maturity;
        private double strike;
        private int dates;
        private boolean continuous;
        private double barrier;
        private BarrierType barrierType = BarrierType.DOWN_OUT;

        private Builder(Product product, OptionType type, Model model) {
            this.product = Objects.requireNonNull(product);
            this.type = Objects.requireNonNull(type);
            this.model = Objects.requireNonNull(model);
        }

        public Builder maturity(double years) {
            maturity = years;
            return given("maturity");
        }

        public Builder strike(double level) {
            strike = level;
            return given("strike");
        }

        /** Sets the number of evenly spaced dates. The last date is the maturity, and today is not one of them. */
        public Builder dates(int count) {
            dates = count;
            continuous = false;
            return given("dates");
        }

        /** Makes a barrier be monitored continuously instead of at dates. */
        public Builder continuous() {
            dates = 1;
            continuous = true;
            return given("dates");
        }

        public Builder barrier(double level) {
            barrier = level;
            return given("barrier");
        }

        public Builder barrierType(BarrierType kind) {
            barrierType = Objects.requireNonNull(kind);
            return given("barrier_type");
        }

        private Builder given(String term) {
            given.add(term);
            return this;
        }

        /**
         * Builds the option.
         *
         * @throws InvalidOptionException if a term is missing, out of range, or not used by the product
         */
        public Option build() {

            if (needs("strike")) {
                TermLimits.requireStrike(strike);
            }
            requireGiven("maturity");
            TermLimits.require("maturity", maturity, 0, 1000);
            boolean dated = needs("dates");
            if (dated) {
                if (continuous && !product.canBeContinuous()) {
                    throw new InvalidOptionException(
                            "dates", "the product " + product + " needs a number of dates, and cannot be continuous");
                }
                TermLimits.require("dates", dates, 1, product == Product.BERMUDAN ? MAX_BERMUDAN_DATES : MAX_DATES);
            }
            if (needs("barrier")) {
                TermLimits.requireLevel("barrier", barrier);
            }
            var _ = needs("barrier_type");
            checkModel();
            return new Option(this, dated);
        }

        /** Returns whether the product uses a term, after checking that the term was given exactly if it does. */
        private boolean needs(String term) {
            boolean needed = product.terms().contains(term);
            if (needed) {
                requireGiven(term);
            } else if (given.contains(term) && !(term.equals("dates") && dates == 1 && !continuous)) {
                throw new InvalidOptionException(
                        term, "the product " + product + " has no " + term + ", so it would not be used");
            }
            return needed;
        }

        private void requireGiven(String term) {
            if (!given.contains(term)) {
                throw new InvalidOptionException(
                        term, "the product " + product + " needs its " + term + ", which is missing");
            }
        }

        private void checkModel() {
            requireGrowth("rate", model.rate());
            switch (model) {
                case BlackScholes(var _, var assets, var _) -> {
                    if (assets.size() > 1 && !product.takesSeveralAssets()) {
                        throw new InvalidOptionException(
                                "spot", "the product " + product + " has one asset, not " + assets.size());
                    }
                    for (Asset asset : assets) {
                        requireGrowth("dividend", asset.dividend());
                        requireDeviation("volatility", asset.volatility());
                    }
                }
                case Heston heston -> {
                    requireGrowth("dividend", heston.dividend());
                    requireDeviation("v0", Math.sqrt(heston.v0()));
                    requireDeviation("theta", Math.sqrt(heston.theta()));
                }
            }
        }

        private void requireGrowth(String term, double rate) {
            if (Math.abs(rate * maturity) > TermLimits.MAX_RATE_TIME) {
                throw new InvalidOptionException(
                        term,
                        "the " + term + " times the maturity in years is " + TermLimits.text(rate * maturity)
                                + ", and may be at most " + TermLimits.text(TermLimits.MAX_RATE_TIME) + " either way");
            }
        }

        private void requireDeviation(String term, double volatility) {
            if (volatility * Math.sqrt(maturity) > TermLimits.MAX_DEVIATION) {
                throw new InvalidOptionException(
                        term,
                        "a volatility of " + TermLimits.text(volatility) + " over " + TermLimits.text(maturity)
                                + " years is too much to sample: times the root of the years, it may be at most "
                                + TermLimits.text(TermLimits.MAX_DEVIATION));
            }
        }
    }
}
