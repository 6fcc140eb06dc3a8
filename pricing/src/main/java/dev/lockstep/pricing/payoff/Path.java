package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.Asset;
import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.Motion;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Recorder;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A path as a payoff sees it: one motion from one set of spots. */
public final class Path {
    private final Recorder recorder;
    private final Dynamics dynamics;
    private final Terms terms;
    private final Motion motion;
    private final List<Real> spots;
    private Consumer<Motion.Move> onStep = _ -> {};
    private Runnable onDate = () -> {};

    /** A path from spots that are all raised by a shift. */
    public Path(Recorder recorder, Dynamics dynamics, Terms terms, Motion motion, Real spotShift) {
        this.recorder = recorder;
        this.dynamics = dynamics;
        this.terms = terms;
        this.motion = motion;
        this.spots = dynamics.assets().stream()
                .map(asset -> recorder.parameter(asset.spot()).plus(spotShift))
                .toList();
    }

    public void stepped(Motion.Move move) {
        onStep.accept(move);
    }

    public void reachedDate() {
        onDate.run();
    }

    void onStep(Consumer<Motion.Move> action) {
        onStep = action;
    }

    void onDate(Runnable action) {
        onDate = action;
    }

    Recorder recorder() {
        return recorder;
    }

    Dynamics dynamics() {
        return dynamics;
    }

    Motion motion() {
        return motion;
    }

    Real of(double parameter) {
        return recorder.parameter(parameter);
    }

    /** Of the first asset, as are {@link #logGrowth} and {@link #price}. */
    Real spot() {
        return spots.getFirst();
    }

    Real logGrowth() {
        return motion.logGrowth(0);
    }

    Real price() {
        return spot().times(logGrowth().exp());
    }

    List<Real> prices() {
        return IntStream.range(0, spots.size())
                .mapToObj(i -> spots.get(i).times(motion.logGrowth(i).exp()))
                .toList();
    }

    Real mean(List<Real> values) {
        return values.stream().reduce(Real::plus).orElseThrow().times(of(1.0 / values.size()));
    }

    /** How far a level is in the money, which is negative if it is not. */
    Real moneyness(Real level) {
        return level.fma(of(terms.sign()), of(-terms.sign() * terms.strike()));
    }

    /** A payment at maturity, as of today. */
    Real discounted(Real payment) {
        return payment.times(of(StrictMath.exp(-dynamics.rate() * terms.maturity())));
    }

    /** Today's value of a call or put on a level at maturity. */
    Real vanilla(Real level) {
        return discounted(moneyness(level).atLeast(0));
    }

    /** An outcome controlled by the sum of the assets' prices at maturity, which serves in every model. */
    Payoff.Outcome outcome(Real value, List<Real> finalPrices) {
        double forwards = 0;
        for (Asset asset : dynamics.assets()) {
            forwards += forward(asset, terms.maturity());
        }
        return new Payoff.Outcome(value, finalPrices.stream().reduce(Real::plus).orElseThrow(), forwards);
    }

    /** An asset's mean price at a time. It starts from the spot as paths hold it, since a control can magnify the rounding. */
    double forward(Asset asset, double years) {
        return (float) asset.spot() * StrictMath.exp((dynamics.rate() - asset.dividend()) * years);
    }
}
