package dev.lockstep.bench.patterns;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The runs of one pattern, in the order of their columns, and remarks about them. */
record PatternRow(String name, BigInteger generations, Map<Contender, RunOutcome> runs, List<String> notes) {
    Stream<RunOutcome.Finished> finished() {
        return runs.values().stream()
                .filter(RunOutcome.Finished.class::isInstance)
                .map(RunOutcome.Finished.class::cast);
    }

    Stream<Long> digests() {
        return finished()
                .map(RunOutcome.Finished::details)
                .filter(Objects::nonNull)
                .map(RunOutcome.Details::digest);
    }

    /** Whether all runs that finished have one population, and all that report a digest have one digest. */
    boolean agrees() {
        return finished().map(RunOutcome.Finished::population).distinct().count() <= 1
                && digests().distinct().count() <= 1;
    }

    /** Returns a contender's stepping time, or NaN if it has none. */
    double seconds(Contender contender) {
        return runs.get(contender) instanceof RunOutcome.Finished run ? run.seconds() : Double.NaN;
    }

    /** Returns the time of the fastest engine that {@code auto} could have chosen, or NaN if none has a time. */
    double bestSeconds() {
        return runs.keySet().stream()
                .filter(Contender::isFixedEngine)
                .mapToDouble(this::seconds)
                .filter(Double::isFinite)
                .min()
                .orElse(Double.NaN);
    }
}
