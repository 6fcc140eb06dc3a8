package dev.lockstep.bench.measure;

import java.util.List;
import java.util.function.Function;

/**
 * A part of a benchmark that can be run alone, and gives one table.
 *
 * @param id the short name that selects it
 * @param measure measures its rows. If it throws {@link dev.lockstep.runtime.UnavailableException}, as {@link
 *     Machine#gpu} may, the section is skipped with that reason.
 */
public record BenchmarkSection(String id, String title, Function<Machine, List<RateRow>> measure) {}
