package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.BarrierType;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Variable;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A European option that ends, or starts, when the price is at or beyond a level. It pays no rebate. */
final class Barrier implements Payoff {
    /** Spares a division by zero. */
    private static final float LEAST_VARIANCE = 1e-20f;

    @Override
    public Set<String> terms() {
        return Set.of("strike", "dates", "barrier", "barrier_type");
    }

    @Override
    public boolean canBeContinuous() {
        return true;
    }

    @Override
    public Shape shape(Terms terms) {
        return terms.continuous() ? Shape.SEES_START : Shape.JUMPS;
    }

    @Override
    public double room(Terms terms, double spot) {
        return terms.continuous() && !hitAtStart(terms, spot)
                ? Math.abs(spot - terms.barrier())
                : Double.POSITIVE_INFINITY;
    }

    /** 1 if the barrier is reached from above, and else -1. */
    private static double side(Terms terms) {
        return terms.barrierType() == BarrierType.DOWN_OUT || terms.barrierType() == BarrierType.DOWN_IN ? 1 : -1;
    }

    private static boolean hitAtStart(Terms terms, double spot) {
        return terms.continuous() && side(terms) * (spot - terms.barrier()) <= 0;
    }

    @Override
    public Supplier<Outcome> follow(Path path, Terms terms) {
        BarrierType type = terms.barrierType();
        boolean in = type == BarrierType.DOWN_IN || type == BarrierType.UP_IN;
        Real towards = path.of(side(terms));
        Real atStart = path.spot().over(path.of(terms.barrier())).log().times(towards);
        UnaryOperator<Real> distance = logGrowth -> logGrowth.fma(towards, atStart);
        Variable unhit = path.recorder()
                .variable(path.of(
                        hitAtStart(terms, path.dynamics().assets().getFirst().spot()) ? 0 : 1));
        if (terms.continuous()) {
            path.onStep(move -> {
                Real from = distance.apply(move.from()).atLeast(0);
                Real to = distance.apply(move.to()).atLeast(0);
                // The variance that counts is the one halfway to the barrier.
                Real halfway = from.plus(to).times(towards).times(-0.25f).fma(move.leverage(), move.variance());
                Real variance = halfway.max(move.variance().times(0.25f)).atLeast(LEAST_VARIANCE);
                // The chance that a Brownian bridge between these distances touches the barrier.
                Real touches = from.times(to).times(-2).over(variance).bounded().exp();
                unhit.set(unhit.get().times(touches.from(1)));
            });
        } else {
            path.onDate(() -> unhit.set(distance.apply(path.logGrowth())
                    .ifPositive(unhit.get(), path.recorder().constant(0))));
        }
        return () -> {
            Real price = path.price();
            Real vanilla = path.vanilla(price);
            Real value = vanilla.times(unhit.get().fma(path.of(in ? -1 : 1), path.of(in ? 1 : 0)));
            return path.dynamics()
                    .lognormal()
                    .map(model -> new Outcome(value, vanilla, ClosedForms.geometric(model, terms, 1)))
                    .orElseGet(() -> path.outcome(value, List.of(price)));
        };
    }
}
