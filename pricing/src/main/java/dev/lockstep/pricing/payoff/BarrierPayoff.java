package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.BarrierType;
import dev.lockstep.pricing.model.LognormalDynamics;
import dev.lockstep.pricing.model.Tilt;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.runtime.Monitor;
import java.util.ArrayList;
import java.util.Optional;

/**
 * A European option that ends (knock-out) or starts (knock-in) when the price is at or beyond a barrier. It pays no
 * rebate.
 *
 * <p>A knock-in and a knock-out add up to a European option. One that is worth most of the European is therefore
 * computed as the European minus the other. The control variate is the European option in Black-Scholes, and the price
 * at maturity in other models.
 */
final class BarrierPayoff implements Payoff {
    /** An option that is worth more than this share of the European is computed from its opposite, by in-out parity. */
    private static final double MAX_DIRECT_SHARE = 0.75;

    @Override
    public PayoffPlan plan(ScaledMarket market, ContractTerms terms, Monitor monitor) {
        var barrier = new BarrierTilts(market, terms);
        BarrierType type = terms.barrierType();
        boolean in = type == BarrierType.DOWN_IN || type == BarrierType.UP_IN;
        if ((terms.continuous() && barrier.distance(0) <= 0) || barrier.paysOnlyBeyond()) {
            return in ? new EuropeanPayoff().plan(market, terms, monitor) : PayoffPlan.worthless(market);
        }
        double hit = barrier.chanceOfHit();
        boolean byParity = (in ? hit : 1 - hit) > MAX_DIRECT_SHARE;
        boolean paysOnHit = in != byParity;
        Tilt toStrike = EuropeanPayoff.toStrike(market, terms);
        VanillaResidual whole = VanillaResidual.whole(market, terms);
        VanillaResidual european = byParity ? VanillaResidual.of(market, terms, toStrike) : whole;
        PriceLevels levels = market.levels(whole.strike(), 1);

        var candidates = new ArrayList<>(barrier.tilts(paysOnHit));
        if (byParity) {
            candidates.add(toStrike);
        }
        TiltGroups tilts = TiltGroups.of(candidates);
        var greeks = new BarrierGreeks(market, terms, barrier, tilts);
        return new PayoffPlan(
                terms.dates(),
                terms.continuous(),
                market.unitValue(),
                european.known(EuropeanPayoff.forward(market)),
                tilts.and(TiltGroups.numeraires(market)),
                greeks.method(),
                path -> {
                    var barrierMonitor = new BarrierMonitor(path, barrier, terms.continuous(), paysOnHit);
                    Optional<PayoffPlan.ConditionalGamma> conditionalGamma =
                            greeks.conditionalGamma(path, barrierMonitor, levels, byParity);
                    return shift -> {
                        Real level = levels.last(path, market, 0, shift);
                        Real direct = whole.residual(path, levels, level).times(barrierMonitor.chance(shift));
                        Real control = european.residual(path, levels, level);
                        Real residual = byParity ? control.minus(direct) : direct;
                        double variance = market.dynamics().variance() * market.maturity();
                        return market.dynamics() instanceof LognormalDynamics
                                ? new PayoffPlan.PathValue(
                                        residual,
                                        control,
                                        european.meanResidual(market.forward(0), variance),
                                        conditionalGamma)
                                : new PayoffPlan.PathValue(
                                        residual, level, market.forward(0) - levels.reference(), conditionalGamma);
                    };
                });
    }
}
