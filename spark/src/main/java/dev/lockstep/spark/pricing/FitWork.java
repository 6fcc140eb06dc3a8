package dev.lockstep.spark.pricing;

import dev.lockstep.pricing.backend.LocalPricingBackend;
import dev.lockstep.pricing.estimate.Estimator;
import dev.lockstep.pricing.estimate.Recipe;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.host.Execution;
import dev.lockstep.spark.task.Bytes;
import dev.lockstep.spark.task.Effort;
import dev.lockstep.spark.task.Report;
import dev.lockstep.spark.task.Slot;
import dev.lockstep.spark.task.Work;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Fits the exercise rules of some options. A result is their estimators, by their places in the batch. */
record FitWork() implements Work {
    private record Piece(int first, List<Recipe> recipes) {}

    /** The recipes from one place to another. */
    static byte[] piece(List<Recipe> all, int first, int end) {
        return Bytes.of(all.subList(first, end), (out, recipes) -> {
            out.writeInt(first);
            Bytes.writeList(out, recipes, Recipes::write);
        });
    }

    @Override
    public Report run(byte[] bytes, Slot slot) {
        Piece piece = Bytes.parse(bytes, in -> new Piece(in.readInt(), Bytes.readList(in, Recipes::read)));
        var fitted = new TreeMap<Integer, Estimator>();
        try (var engines = new LocalPricingBackend(new Execution(Device.CPU, slot.threads(), false, new Profile()))) {
            engines.watch(slot.monitor());
            engines.fit(piece.recipes()).forEach(estimator -> fitted.put(piece.first() + fitted.size(), estimator));
        }
        return new Report(result(fitted), Effort.ofTask(0, false, 0, ""));
    }

    @Override
    public byte[] merge(byte[] one, byte[] other) {
        SortedMap<Integer, Estimator> both = estimators(one);
        both.putAll(estimators(other));
        return result(both);
    }

    private static byte[] result(SortedMap<Integer, Estimator> fitted) {
        var routines = new Routines();
        return Bytes.ofMap(fitted, (out, estimator) -> {
            routines.write(out, estimator.routine());
            out.writeDouble(estimator.controlMean());
            Bytes.writeList(out, estimator.figures(), (_, figure) -> {
                out.writeDouble(figure.known());
                out.writeDouble(figure.unit());
            });
            out.writeBoolean(estimator.varies());
        });
    }

    static SortedMap<Integer, Estimator> estimators(byte[] result) {
        var routines = new Routines();
        return Bytes.parseMap(
                result,
                in -> new Estimator(
                        routines.read(in),
                        in.readDouble(),
                        Bytes.readList(in, _ -> new Estimator.Figure(in.readDouble(), in.readDouble())),
                        in.readBoolean()));
    }
}
