package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.Asset;
import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Recorder;
import dev.lockstep.pricing.program.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A call or put that may be exercised at any of the dates. Its control is the discounted asset when it stops. */
final class Bermudan implements Payoff {
    private static final int MAX_DATES = 4096;

    private final @Nullable ExerciseRule rule;

    Bermudan() {
        this(null);
    }

    private Bermudan(@Nullable ExerciseRule rule) {
        this.rule = rule;
    }

    @Override
    public Set<String> terms() {
        return Set.of("strike", "dates");
    }

    @Override
    public int maxDates() {
        return MAX_DATES;
    }

    /** A fitted rule is a little off. That moves a price by its square, but a pathwise derivative in proportion. */
    @Override
    public Shape shape(Terms terms) {
        return Shape.JUMPS;
    }

    @Override
    public boolean learns() {
        return true;
    }

    @Override
    public Payoff fitted(Terms terms, Dynamics dynamics, StoredPaths paths) {
        return new Bermudan(new LongstaffSchwartz(terms, dynamics, paths).fit());
    }

    @Override
    public Supplier<Outcome> follow(Path path, Terms terms) {
        ExerciseRule exercise = Objects.requireNonNull(rule, "a Bermudan option is fitted first");
        Recorder recorder = path.recorder();
        Asset asset = path.dynamics().assets().getFirst();
        double rate = path.dynamics().rate();
        Real towardsMoney = path.of(-terms.sign());
        Real logShift = path.spot().over(path.of(asset.spot())).log();
        Variable held = recorder.variable(1);
        Variable paid = recorder.variable(0);
        Variable stopped = recorder.variable(0);
        path.onDate(() -> {
            Real price = path.price();
            var state = new ArrayList<>(
                    List.of(path.logGrowth().plus(logShift).times(towardsMoney).exp()));
            state.addAll(path.motion().factors());
            Real gain = path.moneyness(price);
            Real holds = held.get();
            Real zero = recorder.constant(0);
            Real now = gain.ifPositive(exercise.choose(recorder, price, state, holds), zero);
            paid.add(now.times(gain).times(recorder.series(discounts(terms, rate))));
            stopped.set(holds.ifPositive(
                    price.times(recorder.series(discounts(terms, rate - asset.dividend()))), stopped.get()));
            held.set(holds.minus(now));
        });
        return () -> {
            Real shares = path.of(exercise.shares);
            var hedge = new Hedge(stopped.get().fma(shares, path.of(exercise.cash)), shares);
            return new Outcome(paid.get(), stopped.get(), path.forward(asset, 0), Optional.of(hedge));
        };
    }

    static double[] discounts(Terms terms, double rate) {
        var discounts = new double[terms.dates()];
        Arrays.setAll(discounts, date -> StrictMath.exp(-rate * terms.maturity() * (date + 1) / terms.dates()));
        return discounts;
    }
}
