package dev.lockstep.life.analysis;

import java.util.function.BiFunction;

/**
 * Runs a pattern again, to find its cells in earlier generations.
 *
 * @param start the pattern's cells in generation 0
 * @param advance returns the cells that some cells have become after a number of generations
 */
public record Replay(CellSet start, BiFunction<CellSet, Long, CellSet> advance) {
    public CellSet at(long generation) {
        return advance.apply(start, generation);
    }
}
