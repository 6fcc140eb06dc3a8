package dev.lockstep.bench.measure;

import java.util.List;
import java.util.function.Function;

/**
 * A table of a benchmark, which can be run alone.
 *
 * @param id the word that selects it on the command line
 * @param measure makes its rows. An {@link dev.lockstep.runtime.UnavailableException} from it, as {@link Machine#gpu}
 *     throws, leaves the section out with that reason.
 */
public record Section(String id, String title, Function<Machine, List<Row>> measure) {}
