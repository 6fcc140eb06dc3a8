package dev.lockstep.pricing.model;

import dev.lockstep.pricing.program.ProgramRecorder;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The mixture of tilts from which an option's paths are drawn. Each path follows one tilt, and is weighted by its
 * density in the model divided by its density in the whole mixture. The untilted model is part of the mixture, so no
 * weight is large. This is known as defensive importance sampling.
 */
public final class TiltMixture {
    /** Draws all paths from the untilted model, with no weights. */
    public static final TiltMixture NONE = new TiltMixture(List.of(), new int[0]);

    /** A path picks its tilt from a table of about this many slots, so each tilt's share is a whole number of slots. */
    private static final int SLOTS = 64;

    /** Each density is clamped at e^80, so a path whose density exceeds this gets a weight of 0. */
    private static final float MAX_DENSITY = 1e30f;

    private final List<Tilt> tilts;
    private final int[] slots;

    private TiltMixture(List<Tilt> tilts, int[] slots) {
        this.tilts = tilts;
        this.slots = slots;
    }

    /** Creates a mixture that gives the untilted model and each group of tilts an equal share of the paths. */
    public static TiltMixture of(Dynamics dynamics, List<List<Tilt>> groups) {
        if (groups.isEmpty()) {
            return NONE;
        }
        var all = new ArrayList<>(groups);
        all.addFirst(List.of(
                Tilt.ofAssets(dynamics.maturity(), new double[dynamics.assets().size()], 0)));
        return new TiltMixture(
                all.stream().flatMap(List::stream).toList(),
                all.stream()
                        .flatMapToInt(group ->
                                group.stream().mapToInt(_ -> Math.ceilDiv(SLOTS, all.size() * group.size())))
                        .toArray());
    }

    public boolean isPlain() {
        return tilts.isEmpty();
    }

    List<Tilt> tilts() {
        return tilts;
    }

    /** Draws the index of a path's tilt. Both paths of an antithetic pair get the same tilt. */
    public Real choose(ProgramRecorder recorder) {
        if (isPlain()) {
            return recorder.constant(0);
        }
        double[] tiltOfSlot = IntStream.range(0, slots.length)
                .flatMap(tilt -> IntStream.range(0, slots[tilt]).map(_ -> tilt))
                .asDoubleStream()
                .toArray();
        Real folded = recorder.draw().uniform().times(2).plus(-1).abs();
        return recorder.lookup(tiltOfSlot, folded.times(recorder.parameter(tiltOfSlot.length)));
    }

    /**
     * Stores a row of numbers for each tilt, and returns a reader for use in a loop. Each read gives the next entry of
     * the chosen tilt's row. All rows must be equally long.
     */
    Supplier<Real> rowReader(ProgramRecorder recorder, Real chosen, Function<Tilt, double[]> row) {
        double[] table = tilts.stream().map(row).flatMapToDouble(Arrays::stream).toArray();
        Variable index = recorder.variable(chosen.times(recorder.parameter((double) table.length / tilts.size())));
        return () -> {
            Real entry = recorder.lookup(table, index.get());
            index.add(recorder.constant(1));
            return entry;
        };
    }

    /** Starts computing a path's weight. The path's dynamics may differ from the option's in the initial variance. */
    public Weight startWeight(ProgramRecorder recorder, Dynamics dynamics, PathState state, int dates) {
        return new Weight(recorder, dynamics, state, dates);
    }

    /** Accumulates the likelihood ratio of one path. */
    public final class Weight {
        private final ProgramRecorder recorder;
        private final Dynamics dynamics;
        private final PathState state;
        private final int dates;

        /** For each tilt of several periods, the sum of its powers times the moves so far. */
        private final List<Variable> exponents;

        private Weight(ProgramRecorder recorder, Dynamics dynamics, PathState state, int dates) {
            this.recorder = recorder;
            this.dynamics = dynamics;
            this.state = state;
            this.dates = dates;
            this.exponents = tilts.stream().map(_ -> recorder.variable(0)).toList();
        }

        public void onMove(PathState.Move move) {
            for (int i = 0; i < tilts.size(); i++) {
                if (tilts.get(i).ends.length > 1) {
                    Variable exponent = exponents.get(i);
                    exponent.set(
                            move.change().fma(recorder.series(tilts.get(i).powersByDate(0, dates)), exponent.get()));
                }
            }
        }

        /** Returns the weight. Call it at the end of the path. */
        public Real value() {
            double total = Arrays.stream(slots).sum();
            Real density = recorder.parameter(slots[0] / total);
            for (int i = 1; i < tilts.size(); i++) {
                density = exponent(i).bounded().exp().fma(recorder.parameter(slots[i] / total), density);
            }
            return density.ifAbove(
                    recorder.constant(MAX_DENSITY),
                    recorder.constant(0),
                    recorder.constant(1).over(density));
        }

        private Real exponent(int index) {
            Tilt tilt = tilts.get(index);
            Real exponent = recorder.parameter(-dynamics.logMoment(tilt).value());
            if (tilt.ends.length > 1) {
                return exponent.plus(exponents.get(index).get());
            }
            double[] powers = tilt.powers[0];
            for (int asset = 0; asset < powers.length; asset++) {
                if (powers[asset] != 0) {
                    exponent = state.change(asset).fma(recorder.parameter(powers[asset]), exponent);
                }
            }
            return exponent;
        }
    }
}
