package dev.lockstep.pricing.model;

import dev.lockstep.pricing.Asset;
import dev.lockstep.pricing.BlackScholes;
import dev.lockstep.pricing.program.ProgramRecorder;
import dev.lockstep.pricing.program.Real;
import java.util.List;

/** The dynamics of the Black-Scholes model, in which the assets' log prices are jointly normal. */
public record LognormalDynamics(BlackScholes model, double maturity) implements Dynamics {
    /** Avoids a division by zero when there is no volatility or no time left. */
    public static final double MIN_VARIANCE = 1e-80;

    /** Above this standard deviation of a log price, the price's fourth moment comes from paths beyond 4σ. */
    static final double HEAVY_DEVIATION = 1;

    @Override
    public LognormalDynamics lognormal() {
        return this;
    }

    /** Returns the annual covariance of two assets' log prices. */
    public double covariance(int one, int other) {
        List<Asset> assets = model.assets();
        return model.correlation(one, other)
                * assets.get(one).volatility()
                * assets.get(other).volatility();
    }

    @Override
    public double variance() {
        return covariance(0, 0);
    }

    @Override
    public Dynamics withVariance(double variance) {
        Asset asset = model.assets().getFirst();
        var changed = new Asset(asset.spot(), Math.min(Asset.MAX_VOLATILITY, Math.sqrt(variance)), asset.dividend());
        return new LognormalDynamics(new BlackScholes(model.rate(), List.of(changed), List.of()), maturity);
    }

    @Override
    public double maxVariance() {
        return Asset.MAX_VOLATILITY * Asset.MAX_VOLATILITY;
    }

    @Override
    public double varianceScale(double years) {
        return variance();
    }

    @Override
    public double finestScale(double years) {
        return Math.sqrt(variance() * years);
    }

    @Override
    public double normalShare() {
        return 1;
    }

    @Override
    public boolean heavyTailed() {
        return assets().stream().anyMatch(asset -> asset.volatility() * Math.sqrt(maturity) > HEAVY_DEVIATION);
    }

    @Override
    public LogMoment logMoment(Tilt tilt) {
        double value = 0;
        double slope = 0;
        for (int period = 0; period < tilt.ends.length; period++) {
            double[] powers = tilt.powers[period];
            for (int i = 0; i < powers.length; i++) {
                for (int j = 0; j < powers.length && powers[i] != 0; j++) {
                    value += powers[i] * (powers[j] - (i == j ? 1 : 0)) * covariance(i, j) * tilt.years(period) / 2;
                }
            }
            slope += powers[0] * (powers[0] - 1) * tilt.years(period) / 2;
        }
        return new LogMoment(value, slope);
    }

    @Override
    public Tilt toward(double base, double[] ends, double[] moves) {
        var powers = new double[ends.length];
        double rarity = 0;
        for (int period = 0; period < ends.length; period++) {
            double variance =
                    Math.max(MIN_VARIANCE, variance() * (ends[period] - (period == 0 ? 0 : ends[period - 1])));
            powers[period] = Double.isNaN(moves[period]) ? base : 0.5 + moves[period] / variance;
            rarity += (powers[period] - base) * (powers[period] - base) * variance / 2;
        }
        return Tilt.ofPeriods(ends, powers, rarity);
    }

    @Override
    public SteppingScheme scheme(
            ProgramRecorder recorder,
            int dates,
            boolean continuous,
            TiltMixture mixture,
            Real chosen,
            Real volatilityShift) {
        return new LognormalScheme(this, recorder, dates, mixture, chosen, volatilityShift);
    }
}
