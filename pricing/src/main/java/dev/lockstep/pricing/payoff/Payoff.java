package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.Product;
import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.program.Real;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** One product, written once for all models, devices and Greeks. */
public interface Payoff {
    /** Which methods for Greeks suit a payoff. */
    enum Shape {
        /** Continuous, and a function of the prices from the first date on. */
        CONTINUOUS,
        /** Continuous, but it also looks at earlier prices. */
        SEES_START,
        /** A function of the prices from the first date on, with jumps. */
        JUMPS
    }

    /**
     * The discounted payment of a path.
     *
     * @param control a number that moves with it, and whose mean is known
     * @param hedge what likelihood ratios may take off the value to lower their noise
     */
    record Outcome(Real value, Real control, double controlMean, Optional<Hedge> hedge) {
        Outcome(Real value, Real control, double controlMean) {
            this(value, control, controlMean, Optional.empty());
        }
    }

    /** A number close to a payment, whose mean has a known delta, and no gamma. */
    record Hedge(Real value, Real delta) {}

    static Payoff of(Product product) {
        return switch (product) {
            case EUROPEAN -> new European();
            case DIGITAL -> new Digital();
            case ASIAN_ARITHMETIC -> new ArithmeticAsian();
            case ASIAN_GEOMETRIC -> new GeometricAsian();
            case BARRIER -> new Barrier();
            case LOOKBACK -> new Lookback();
            case BASKET -> new Basket();
            case BEST_OF -> new BestOf();
            case BERMUDAN -> new Bermudan();
        };
    }

    /** Which of the option's terms it reads, besides the type and the maturity. */
    default Set<String> terms() {
        return Set.of("strike");
    }

    default boolean takesSeveralAssets() {
        return false;
    }

    default boolean canBeContinuous() {
        return false;
    }

    default int maxDates() {
        return Dynamics.MAX_STEPS;
    }

    default Shape shape(Terms terms) {
        return Shape.CONTINUOUS;
    }

    /** How far the spot can move before the price has a kink. */
    default double room(Terms terms, double spot) {
        return Double.POSITIVE_INFINITY;
    }

    /** Whether it must be {@link #fitted} before it can follow a path. */
    default boolean learns() {
        return false;
    }

    /** This payoff, with what it has learned from paths other than those that will be priced. */
    default Payoff fitted(Terms terms, Dynamics dynamics, StoredPaths paths) {
        return this;
    }

    /** Starts following a path, and returns what to do at its end. */
    Supplier<Outcome> follow(Path path, Terms terms);
}
