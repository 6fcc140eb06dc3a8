package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.PathState;
import dev.lockstep.pricing.program.ProgramRecorder;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;

/** A path as a payoff sees it. */
public final class PathView {
    /** Of the model's finest scale. It keeps a step above 0 on a path that never moves. */
    private static final double MIN_SCALE = 1.0 / 16;

    /**
     * Zeros by which a payoff that looks between the dates is differentiated while its prices at the dates stay as they are.
     *
     * @param start is added to the logarithm of the spot
     * @param variance is added to the logarithm of each move's variance
     */
    public record BridgeShift(Real start, Real variance) {}

    private final ProgramRecorder recorder;
    private final Dynamics dynamics;
    private final int dates;
    private final PathState state;
    private final SpotShift shift;
    private final BridgeShift bridgeShift;
    private final Variable firstVariance;
    private final Variable variance;
    private final List<Consumer<PathState.Move>> onDate = new ArrayList<>();

    public PathView(
            ProgramRecorder recorder,
            Dynamics dynamics,
            int dates,
            PathState state,
            SpotShift shift,
            BridgeShift bridgeShift) {
        this.recorder = recorder;
        this.dynamics = dynamics;
        this.dates = dates;
        this.state = state;
        this.shift = shift;
        this.bridgeShift = bridgeShift;
        this.firstVariance = recorder.variable(-1);
        this.variance = recorder.variable(0);
    }

    public void onMove(PathState.Move move) {
        Real first = firstVariance.get();
        firstVariance.set(first.subtractedFrom(0).ifPositive(move.variance(), first));
        variance.add(move.variance());
        onDate.forEach(action -> action.accept(move));
    }

    void onDate(Consumer<PathState.Move> action) {
        onDate.add(action);
    }

    ProgramRecorder recorder() {
        return recorder;
    }

    Real parameter(double parameter) {
        return recorder.parameter(parameter);
    }

    /** Inside the loop over dates: a number for each, given its time in years. */
    Real series(DoubleUnaryOperator atTime) {
        var values = new double[dates];
        Arrays.setAll(values, date -> atTime.applyAsDouble(dynamics.maturity() * (date + 1) / dates));
        return recorder.series(values);
    }

    /** The years from one date to the next. A continuous watch may have more dates than it asked for. */
    double years() {
        return dynamics.maturity() / dates;
    }

    Real logReturn(int asset) {
        return state.logReturn(asset);
    }

    /** The first asset's variance for a year, as it is now. */
    Real variance() {
        return state.variance();
    }

    /** The shift of the spots, for a payoff that cannot wait for it until the end. */
    SpotShift shift() {
        return shift;
    }

    BridgeShift bridgeShift() {
        return bridgeShift;
    }

    /**
     * At the end: the change of the spot's logarithm over which the value is smooth, given this path's variance.
     *
     * @param share of the asset's deviation at maturity that the payoff's level has
     */
    Real smoothScale(double share, TiltGroups tilts) {
        return scale(variance, dynamics.maturity()).times(parameter(share)).min(parameter(tilts.scale()));
    }

    /** The same for what happens at the first date. */
    Real firstScale() {
        return scale(firstVariance, years());
    }

    private Real scale(Variable integrated, double years) {
        return integrated
                .get()
                .sqrt()
                .times(parameter(dynamics.smoothShare()))
                .max(parameter(MIN_SCALE * dynamics.finestScale(years)));
    }
}
