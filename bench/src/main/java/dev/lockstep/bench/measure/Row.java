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
public record Row(
        String name,
        double rate,
        String unit,
        @Nullable Mark ceiling,
        @Nullable Mark baseline,
        String note) {
    public static final String CELLS = "cells/s";
    public static final String BYTES = "bytes/s";

    /** A named rate from the same run, with which a row is compared. */
    public record Mark(String name, double rate) {}

    public static Row of(String name, double rate, String unit) {
        return new Row(name, rate, unit, null, null, "");
    }

    public Row withCeiling(String limit, double limitRate) {
        return new Row(name, rate, unit, new Mark(limit, limitRate), baseline, note);
    }

    public Row withBaseline(Row other) {
        return new Row(name, rate, unit, ceiling, new Mark(other.name, other.rate), note);
    }

    public Row withNote(String text) {
        return new Row(name, rate, unit, ceiling, baseline, text);
    }
}
