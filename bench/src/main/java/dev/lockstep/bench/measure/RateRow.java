package dev.lockstep.bench.measure;

import org.jspecify.annotations.Nullable;

/**
 * One measured rate, which is one row of a benchmark's table.
 *
 * @param unit what is counted in a second, such as "cells/s"
 * @param ceiling the maximum rate that the hardware allows this technique, in the same unit
 * @param baseline the rate that it is to be compared with, in the same unit
 * @param note the conditions of the measurement, or empty
 */
public record RateRow(
        String name,
        double rate,
        String unit,
        @Nullable Comparison ceiling,
        @Nullable Comparison baseline,
        String note) {
    public static final String CELLS = "cells/s";
    public static final String BYTES = "bytes/s";

    /** A named rate from the same run, with which a row is compared. */
    public record Comparison(String name, double rate) {}

    public static RateRow of(String name, double rate, String unit) {
        return new RateRow(name, rate, unit, null, null, "");
    }

    public RateRow withCeiling(String limit, double limitRate) {
        return new RateRow(name, rate, unit, new Comparison(limit, limitRate), baseline, note);
    }

    public RateRow withBaseline(RateRow other) {
        return new RateRow(name, rate, unit, ceiling, new Comparison(other.name, other.rate), note);
    }

    public RateRow withNote(String text) {
        return new RateRow(name, rate, unit, ceiling, baseline, text);
    }
}
