package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.LognormalDynamics;
import dev.lockstep.pricing.model.Tilt;
import dev.lockstep.pricing.model.TiltMixture;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The candidate tilts towards the paths that dominate an option's price and Greeks. Each group stands for one event,
 * such as hitting a barrier, and holds a tilt for each way in which the event can happen. A group needs no importance
 * sampling if one of those ways is common anyway.
 */
public record TiltGroups(List<List<Tilt>> groups) {
    static final TiltGroups NONE = new TiltGroups(List.of());

    /** The rarity of two standard deviations. Beyond it, plain sampling draws too few paths for a Greek. */
    private static final double RARE = 2;

    /** An event that is rarer than this is worth less than any error that is reported. */
    static final double TOO_RARE = 45;

    /** A tilt whose rarity exceeds the likeliest one's by this much contributes less than a thousandth. */
    static final double MUCH_RARER = 8;

    /**
     * Of the dates at which an event may happen, this many are evaluated, and {@link #DATES_KEPT} of those get a tilt.
     */
    private static final int DATES_EVALUATED = 24;

    private static final int DATES_KEPT = 8;

    /**
     * The life is divided into this many equal parts, and a tilt takes the asset as numeraire up to the end of each.
     */
    private static final int NUMERAIRE_PARTS = 4;

    static TiltGroups of(List<Tilt> group) {
        return new TiltGroups(group.isEmpty() ? List.of() : List.of(group));
    }

    TiltGroups and(TiltGroups more) {
        return new TiltGroups(
                Stream.concat(groups.stream(), more.groups.stream()).toList());
    }

    /**
     * Returns tilts that take each asset as the numeraire, if the tail is heavy. With them, a payoff that grows with
     * the final prices is never large once it is weighted.
     */
    static TiltGroups numeraires(ScaledMarket market) {
        return !market.dynamics().heavyTailed()
                ? NONE
                : of(IntStream.range(0, market.assets())
                        .mapToObj(asset -> {
                            var powers = new double[market.assets()];
                            powers[asset] = 1;
                            return Tilt.ofAssets(market.maturity(), powers, 0);
                        })
                        .toList());
    }

    /** Returns such tilts for a payoff that grows with the only asset's price at any date. */
    static TiltGroups numerairesOverTime(ScaledMarket market, int dates) {
        double maturity = market.maturity();
        return !market.dynamics().heavyTailed()
                ? NONE
                : of(IntStream.rangeClosed(1, NUMERAIRE_PARTS)
                        .map(part -> Math.ceilDiv(part * dates, NUMERAIRE_PARTS))
                        .distinct()
                        .mapToObj(date -> date == dates
                                ? Tilt.ofAssets(maturity, new double[] {1}, 0)
                                : Tilt.ofPeriods(
                                        new double[] {maturity * date / dates, maturity}, new double[] {1, 0}, 0))
                        .toList());
    }

    /** Gives the tilt towards an event at one date, which is counted from 1. */
    @FunctionalInterface
    interface ByDate {
        Tilt at(Dynamics dynamics, int date);
    }

    /**
     * Returns tilts for an event that may happen at any of the first dates, spread over the dates at which it is
     * likeliest.
     */
    static List<Tilt> overDates(Dynamics dynamics, int dates, ByDate tiltAt) {
        List<Tilt> rough = IntStream.rangeClosed(1, dates)
                .mapToObj(date -> tiltAt.at(dynamics.lognormal(), date))
                .toList();
        Tilt likeliest = likeliest(rough);
        if (likeliest.rarity() < RARE / 4 && !dynamics.heavyTailed()) {
            return List.of(likeliest);
        }
        // With heavier tails than those of Black-Scholes, a wider range of dates matters.
        double limit = MUCH_RARER + likeliest.rarity() * (dynamics instanceof LognormalDynamics ? 1 : 3);
        List<Integer> likely = IntStream.rangeClosed(1, dates)
                .filter(date -> rough.get(date - 1).rarity() <= limit)
                .boxed()
                .toList();
        List<Tilt> evaluated = spread(likely, DATES_EVALUATED).stream()
                .map(date -> tiltAt.at(dynamics, date))
                .toList();
        return spread(within(MUCH_RARER / 2, evaluated), DATES_KEPT);
    }

    private static <T> List<T> spread(List<T> all, int maxCount) {
        return all.size() <= maxCount
                ? all
                : IntStream.range(0, maxCount)
                        .mapToObj(i -> all.get(i * (all.size() - 1) / (maxCount - 1)))
                        .toList();
    }

    static Tilt likeliest(List<Tilt> group) {
        return Collections.min(group, Comparator.comparingDouble(Tilt::rarity));
    }

    private static List<Tilt> within(double margin, List<Tilt> group) {
        double limit = likeliest(group).rarity() + margin;
        return group.stream().filter(tilt -> tilt.rarity() <= limit).toList();
    }

    /** Returns the mixture of the tilts that are worth sampling from. */
    public TiltMixture mixture(Dynamics dynamics) {
        boolean heavy = dynamics.heavyTailed();
        return TiltMixture.of(
                dynamics,
                reachable()
                        .filter(group -> !dynamics.isDeterministic()
                                && (heavy || likeliest(group).rarity() > RARE))
                        .map(group -> within(MUCH_RARER, group))
                        .toList());
    }

    /** Returns whether any group's event is common enough to need no tilt. */
    public boolean anyCommon() {
        return groups.stream().anyMatch(group -> likeliest(group).rarity() <= RARE);
    }

    private Stream<List<Tilt>> reachable() {
        return groups.stream().filter(group -> likeliest(group).rarity() < TOO_RARE);
    }

    /** Returns the maximum absolute value of a rate of change of probability, over the likeliest tilt of each group. */
    public double steepest(ToDoubleFunction<Tilt> rate) {
        return reachable()
                .mapToDouble(group -> Math.abs(rate.applyAsDouble(likeliest(group))))
                .max()
                .orElse(0);
    }

    /** Returns the change of the log spot that changes a rare event's probability by a factor of e, but at most 1. */
    double scale() {
        return 1 / Math.max(1, steepest(Tilt::firstPower));
    }
}
