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
 * The tilts toward the paths that decide an option's price and Greeks. They come in groups, each of which is the ways in
 * which one thing can happen. A group needs no sampling of its own if one of its ways is common.
 */
public record TiltGroups(List<List<Tilt>> groups) {
    static final TiltGroups NONE = new TiltGroups(List.of());

    /** From two deviations out, paths are too few for a Greek. */
    private static final double RARE = 2;

    /** What is rarer than this is worth less than any error that is reported. */
    static final double TOO_RARE = 45;

    /** A way that is so much rarer than the likeliest adds under a thousandth. */
    static final double MUCH_RARER = 8;

    /** Of the dates at which something may happen, so many are weighed, and so many of those get a tilt. */
    private static final int DATES_EVALUATED = 24;

    private static final int DATES_KEPT = 8;

    /** The asset is the numeraire up to each of so many even parts of the life. */
    private static final int NUMERAIRE_PARTS = 4;

    static TiltGroups of(List<Tilt> group) {
        return new TiltGroups(group.isEmpty() ? List.of() : List.of(group));
    }

    TiltGroups and(TiltGroups more) {
        return new TiltGroups(
                Stream.concat(groups.stream(), more.groups.stream()).toList());
    }

    /** Each asset as the numeraire. With these, no weighted payoff that grows with the last prices is large. */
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

    /** The same for a payoff that grows with the one asset's price at any date. */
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

    /** The way to something that happens at one date, counted from 1. */
    @FunctionalInterface
    interface ByDate {
        Tilt at(Dynamics dynamics, int date);
    }

    /** Ways at some of the first so many dates, spread over those at which it is likeliest. */
    static List<Tilt> overDates(Dynamics dynamics, int dates, ByDate tiltAt) {
        List<Tilt> rough = IntStream.rangeClosed(1, dates)
                .mapToObj(date -> tiltAt.at(dynamics.lognormal(), date))
                .toList();
        Tilt likeliest = likeliest(rough);
        if (likeliest.rarity() < RARE / 4 && !dynamics.heavyTailed()) {
            return List.of(likeliest);
        }
        // Tails that are heavier than Black-Scholes's spread the dates further.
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

    /** The tilts that are worth sampling from. */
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

    /** Whether something may happen that is common enough to need no tilt. */
    public boolean anyCommon() {
        return groups.stream().anyMatch(group -> likeliest(group).rarity() <= RARE);
    }

    private Stream<List<Tilt>> reachable() {
        return groups.stream().filter(group -> likeliest(group).rarity() < TOO_RARE);
    }

    /** The most, over the likeliest way of each group, of a rate at which its chance changes. */
    public double steepest(ToDoubleFunction<Tilt> rate) {
        return reachable()
                .mapToDouble(group -> Math.abs(rate.applyAsDouble(likeliest(group))))
                .max()
                .orElse(0);
    }

    /** The change of the spot's logarithm over which the chance of a rare way changes e-fold, and at most 1. */
    double scale() {
        return 1 / Math.max(1, steepest(Tilt::firstPower));
    }
}
