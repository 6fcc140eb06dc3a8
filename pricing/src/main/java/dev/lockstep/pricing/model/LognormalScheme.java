package dev.lockstep.pricing.model;

import dev.lockstep.pricing.Asset;
import dev.lockstep.pricing.program.ProgramRecorder;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Steps the Black-Scholes model exactly, in one step from each date to the next. A tilt shifts each draw's mean. */
final class LognormalScheme implements SteppingScheme {
    private final LognormalDynamics model;
    private final ProgramRecorder recorder;
    private final int dates;
    private final double years;
    private final Real volatilityShift;

    /** Supplies the mean of each asset's next shock. The list is empty if there are no tilts. */
    private final List<Supplier<Real>> means = new ArrayList<>();

    private final List<List<AssetPath>> paths = new ArrayList<>();

    LognormalScheme(
            LognormalDynamics model,
            ProgramRecorder recorder,
            int dates,
            TiltMixture mixture,
            Real chosen,
            Real volatilityShift) {
        this.model = model;
        this.recorder = recorder;
        this.dates = dates;
        this.years = model.maturity() / dates;
        this.volatilityShift = volatilityShift;
        for (int i = 0; i < model.assets().size() && !mixture.isPlain(); i++) {
            int asset = i;
            means.add(mixture.rowReader(recorder, chosen, tilt -> means(tilt, asset)));
        }
    }

    private double[] means(Tilt tilt, int asset) {
        List<Asset> assets = model.assets();
        var byDate = new double[dates];
        for (int other = 0; other < assets.size(); other++) {
            double correlation = model.model().correlation(asset, other);
            double[] powers = tilt.powersByDate(other, dates);
            for (int date = 0; date < dates; date++) {
                byDate[date] += powers[date] * correlation * assets.get(other).volatility() * Math.sqrt(years);
            }
        }
        return byDate;
    }

    @Override
    public int dates() {
        return dates;
    }

    @Override
    public PathState start(Dynamics dynamics) {
        List<AssetPath> assetPaths =
                dynamics.assets().stream().map(AssetPath::new).toList();
        paths.add(assetPaths);
        return new PathState() {
            @Override
            public Real logReturn(int asset) {
                return clampedForExp(change(asset));
            }

            @Override
            public Real change(int asset) {
                return assetPaths.get(asset).logReturn.get();
            }

            @Override
            public Real variance() {
                return recorder.parameter(dynamics.variance());
            }
        };
    }

    @Override
    public List<PathState.Move> advance() {
        List<Real> shocks = shocks();
        var moves = new ArrayList<PathState.Move>();
        for (List<AssetPath> assetPaths : paths) {
            moves.add(assetPaths.getFirst().step(shocks.getFirst()));
            for (int i = 1; i < assetPaths.size(); i++) {
                var _ = assetPaths.get(i).step(shocks.get(i));
            }
        }
        return moves;
    }

    private List<Real> shocks() {
        int count = model.assets().size();
        double[][] factor = model.model().choleskyFactor();
        List<Real> normals = IntStream.range(0, count)
                .mapToObj(_ -> recorder.draw().normal())
                .toList();
        var shocks = new ArrayList<Real>();
        for (int i = 0; i < count; i++) {
            Real shock = i == 0 ? normals.getFirst() : normals.getFirst().times(recorder.parameter(factor[i][0]));
            for (int j = 1; j <= i; j++) {
                shock = normals.get(j).fma(recorder.parameter(factor[i][j]), shock);
            }
            shocks.add(means.isEmpty() ? shock : shock.plus(means.get(i).get()));
        }
        return shocks;
    }

    /** Keeps a log return in the range of exp. Within an option's limits, only a tilt can take it outside. */
    private Real clampedForExp(Real logReturn) {
        return means.isEmpty() ? logReturn : logReturn.atLeast(-PathState.MAX_LOG_RETURN);
    }

    private final class AssetPath {
        private final Variable logReturn = recorder.variable(0);
        private final Real deviation;
        private final Real variance;
        private final Real drift;

        AssetPath(Asset asset) {
            deviation = volatilityShift.fma(
                    recorder.parameter(Math.sqrt(years)), recorder.parameter(asset.volatility() * Math.sqrt(years)));
            variance = deviation.squared();
            drift = variance.times(-0.5f);
        }

        PathState.Move step(Real shock) {
            Real from = logReturn.get();
            // The small terms are added first, because adding a constant drift to the log return would always round one
            // way.
            Real to = from.plus(shock.fma(deviation, drift));
            if (!means.isEmpty()) {
                to = to.atMost(PathState.MAX_LOG_RETURN);
            }
            logReturn.set(to);
            return new PathState.Move(
                    to.minus(from),
                    clampedForExp(to),
                    variance,
                    recorder.constant(0),
                    deviation,
                    shock,
                    recorder.constant(0.5f));
        }
    }
}
