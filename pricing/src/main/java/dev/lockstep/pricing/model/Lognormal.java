package dev.lockstep.pricing.model;

import dev.lockstep.pricing.Asset;
import dev.lockstep.pricing.BlackScholes;
import dev.lockstep.pricing.program.Draw;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Recorder;
import dev.lockstep.pricing.program.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Black-Scholes, in one exact step from date to date. */
record Lognormal(BlackScholes model, double years) implements Dynamics {
    @Override
    public double rate() {
        return model.rate();
    }

    @Override
    public List<Asset> assets() {
        return model.assets();
    }

    @Override
    public Optional<BlackScholes> lognormal() {
        return Optional.of(model);
    }

    @Override
    public int stepsPerDate() {
        return 1;
    }

    @Override
    public int drawsPerStep() {
        return assets().size();
    }

    @Override
    public boolean certain() {
        return years == 0 || assets().stream().allMatch(asset -> asset.volatility() == 0);
    }

    @Override
    public boolean hasDensity() {
        return years > 0 && assets().getFirst().volatility() > 0;
    }

    @Override
    public Motion start(Recorder recorder, Real volatilityShift) {
        var walks = new ArrayList<Walk>();
        for (Asset asset : assets()) {
            Real deviation = volatilityShift.fma(
                    recorder.parameter(Math.sqrt(years)), recorder.parameter(asset.volatility() * Math.sqrt(years)));
            Real variance = deviation.squared();
            Real drift =
                    variance.fma(recorder.constant(-0.5f), recorder.parameter((rate() - asset.dividend()) * years));
            walks.add(new Walk(recorder.variable(0), drift, deviation, variance, recorder.constant(0)));
        }
        return new Walks(recorder, walks, model.correlations());
    }

    private record Walk(Variable position, Real drift, Real deviation, Real variance, Real leverage) {
        Motion.Move step(Real shock) {
            Real from = position.get();
            // The small terms are joined first: a constant drift added to the position would always round one way.
            Real to = from.plus(shock.fma(deviation, drift));
            position.set(to);
            return new Motion.Move(from, to, variance, leverage, deviation, shock);
        }
    }

    private record Walks(Recorder recorder, List<Walk> walks, List<Double> correlations) implements Motion {
        @Override
        public Move step(List<Draw> draws) {
            double[][] factor = Correlations.factor(walks.size(), correlations);
            for (int i = 1; i < walks.size(); i++) {
                Real shock = draws.getFirst().normal().times(recorder.parameter(factor[i][0]));
                for (int j = 1; j <= i; j++) {
                    shock = draws.get(j).normal().fma(recorder.parameter(factor[i][j]), shock);
                }
                walks.get(i).step(shock);
            }
            return walks.getFirst().step(draws.getFirst().normal());
        }

        @Override
        public Real logGrowth(int asset) {
            return walks.get(asset).position().get();
        }

        @Override
        public List<Real> factors() {
            return List.of();
        }
    }
}
