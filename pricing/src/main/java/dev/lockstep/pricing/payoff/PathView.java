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

/** A payoff's view of one path. A payoff registers actions for each date, and reads the path's state at the end. */
public final class PathView {
    /**
     * The minimum of a path's scale, as a share of the model's finest. It keeps a step above 0 on a path that never
     * moves.
     */
    private static final double MIN_SCALE = 1.0 / 16;

    /**
     * Two zeros for differentiating a payoff that monitors the path between dates, while the prices at the dates stay
     * fixed.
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

    /** Returns a number that is a function of each date's time in years. Call it inside the loop over dates. */
    Real series(DoubleUnaryOperator atTime) {
        var values = new double[dates];
        Arrays.setAll(values, date -> atTime.applyAsDouble(dynamics.maturity() * (date + 1) / dates));
        return recorder.series(values);
    }

    /**
     * Returns the years between two dates. With continuous monitoring, there may be more dates than the plan asked for.
     */
    double years() {
        return dynamics.maturity() / dates;
    }

    Real logReturn(int asset) {
        return state.logReturn(asset);
    }

    /** Returns the first asset's current annual variance. */
    Real variance() {
        return state.variance();
    }

    /** Returns the shift of the spots, for a payoff that needs it along the path and not only at the end. */
    SpotShift shift() {
        return shift;
    }

    BridgeShift bridgeShift() {
        return bridgeShift;
    }

    /**
     * Returns the change of the log spot over which the value is smooth, given this path's variance. Call it at the end
     * of the path.
     *
     * @param share the standard deviation of the payoff's level, as a share of the asset's at maturity
     */
    Real smoothScale(double share, TiltGroups tilts) {
        return scale(variance, dynamics.maturity()).times(parameter(share)).min(parameter(tilts.scale()));
    }

    /** Returns the same kind of scale for events at the first date. */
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
