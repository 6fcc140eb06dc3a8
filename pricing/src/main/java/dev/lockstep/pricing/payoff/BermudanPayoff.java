package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.Tilt;
import dev.lockstep.pricing.program.ProgramRecorder;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Variable;
import dev.lockstep.runtime.Monitor;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A call or put that may be exercised at any of the dates. The optimal exercise boundary is found first, and each path
 * stops when it crosses the boundary. A small error in the boundary changes the price only to second order, so pathwise
 * Greeks stay valid. The control variate is the asset's growth at the stopping date.
 */
final class BermudanPayoff implements Payoff {
    @Override
    public boolean exercisesEarly() {
        return true;
    }

    @Override
    public PayoffPlan plan(ScaledMarket market, ContractTerms terms, Monitor monitor) {
        Dynamics dynamics = market.dynamics();
        int dates = terms.dates();
        if (dates == 1 || !ExerciseBoundary.canGain(market, terms)) {
            return new EuropeanPayoff().plan(market, terms, monitor);
        }
        var schedule = new Schedule(market, terms);
        int best = schedule.bestDate();
        ExerciseBoundary boundary = ExerciseBoundary.of(market, terms, best, monitor);
        // With a heavy tail, different paths dominate the cash and the asset in the payoff, so each gets its own tilts.
        TiltGroups tilts = dynamics.heavyTailed()
                ? toBoundary(schedule, boundary, 0).and(toBoundary(schedule, boundary, 1))
                : toBoundary(schedule, boundary, terms.sign() > 0 ? 1 : 0);
        double distance = Math.abs(boundary.nearest(1, 0));
        double scale = Math.min(
                Math.min(dynamics.finestScale(market.maturity()), tilts.scale()),
                Math.max(dynamics.finestScale(schedule.years(1)), distance / 3));
        VanillaResidual usual = VanillaResidual.of(market, terms, schedule.toStrike(best));
        PriceLevels levels = market.levels(0, 1);
        double perSpot = usual.shares() * schedule.shareValue(best);
        double cash = usual.cash() * schedule.strikeValue(best);
        double sign = terms.sign();
        // These tables hold the residual for exercise at each date, and lastly for no exercise. One is the part for
        // each unit of the spot, and the other is the part in cash.
        double[] shares = schedule.byDate(date -> sign * (schedule.shareValue(date) - perSpot), -sign * perSpot);
        double[] fixed = schedule.byDate(date -> -sign * (schedule.strikeValue(date) - cash), sign * cash);
        if (levels.relative()) {
            Arrays.setAll(fixed, date -> fixed[date] + market.spot(0) * shares[date]);
        }
        return new PayoffPlan(
                dates,
                false,
                market.unit(),
                new PayoffPlan.KnownPart(sign * (market.spot(0) * perSpot - cash), sign * perSpot, 0),
                tilts.and(TiltGroups.numerairesOverTime(market, dates)),
                new SpotGreeksMethod.RepeatedDelta(2 * SpotGreeksMethod.DELTA_STEP * scale),
                path -> follow(path, market, boundary, levels, shares, fixed));
    }

    /** Returns tilts towards the boundary. Dates after the one at which the median path is exercised do not matter. */
    private static TiltGroups toBoundary(Schedule schedule, ExerciseBoundary boundary, double base) {
        ScaledMarket market = schedule.market();
        int dates = schedule.terms().dates();
        int last = IntStream.range(1, dates)
                .filter(date -> boundary.contains(date, schedule.usual(base, date)))
                .findFirst()
                .orElse(dates);
        return TiltGroups.of(TiltGroups.overDates(
                market.dynamics(),
                last,
                (model, date) -> new ScaledMarket(model, market.unit())
                        .toward(base, schedule.years(date), boundary.nearest(date, schedule.usual(base, date)))));
    }

    private static Function<SpotShift, PayoffPlan.PathValue> follow(
            PathView path,
            ScaledMarket market,
            ExerciseBoundary boundary,
            PriceLevels levels,
            double[] shares,
            double[] fixed) {
        ProgramRecorder recorder = path.recorder();
        Variable date = recorder.variable(0);
        Variable held = recorder.variable(1);
        Variable datesHeld = recorder.variable(0);
        Variable stopped = recorder.variable(0);
        path.onDate(move -> {
            Real holds = held.get();
            stopped.set(holds.ifPositive(move.to(), stopped.get()));
            Real still = boundary.unlessInside(
                    path, date.get(), move.to().plus(path.shift().log()), holds);
            held.set(still);
            datesHeld.add(still);
            date.add(recorder.constant(1));
        });
        return _ -> {
            Real growth = levels.growth(stopped.get());
            Real share = recorder.lookup(shares, datesHeld.get());
            Real residual =
                    growth.fma(share.times(path.parameter(market.spot(0))), recorder.lookup(fixed, datesHeld.get()));
            Real perSpot = share.times(levels.relative() ? growth.plus(1) : growth);
            return new PayoffPlan.PathValue(path.shift().amount().fma(perSpot, residual), growth, levels.meanGrowth());
        };
    }

    /**
     * Computes what exercise at each date is worth today if the asset follows its forward price. Dates count from 1.
     */
    private record Schedule(ScaledMarket market, ContractTerms terms) {
        double years(int date) {
            return date == terms.dates() ? market.maturity() : market.maturity() * date / terms.dates();
        }

        /** Returns today's value of receiving the asset at a date, for each unit of the spot. */
        double shareValue(int date) {
            return market.growth(0, years(date)) * market.discount(years(date));
        }

        double strikeValue(int date) {
            return market.strike(terms) * market.discount(years(date));
        }

        int bestDate() {
            IntToDoubleFunction gain = date -> terms.sign() * (market.spot(0) * shareValue(date) - strikeValue(date));
            return IntStream.rangeClosed(1, terms.dates())
                    .reduce(1, (best, date) -> gain.applyAsDouble(date) > gain.applyAsDouble(best) ? date : best);
        }

        /** Returns the median log return at a date, under a tilt with the constant power {@code base}. */
        double usual(double base, int date) {
            return (base - 0.5) * market.dynamics().lognormal().variance() * years(date);
        }

        Tilt toStrike(int date) {
            return market.toward(
                    0, years(date), ScaledMarket.logReturn(strikeValue(date), market.spot(0) * shareValue(date)));
        }

        double[] byDate(IntToDoubleFunction value, double last) {
            return DoubleStream.concat(
                            IntStream.rangeClosed(1, terms.dates()).mapToDouble(value), DoubleStream.of(last))
                    .toArray();
        }
    }
}
