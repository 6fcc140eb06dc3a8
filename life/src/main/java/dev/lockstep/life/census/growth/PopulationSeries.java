package dev.lockstep.life.census.growth;

import static dev.lockstep.life.analysis.RunningPattern.CHECK_INTERVAL;

import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.analysis.SumRule;
import dev.lockstep.life.census.board.BoardRun;
import dev.lockstep.runtime.Monitor;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * A pattern's population in each generation, computed when it is first asked for. A board steps a whole check interval at a
 * time, so there is a board for each generation of the first interval.
 */
final class PopulationSeries implements IntUnaryOperator {
    private final List<BoardRun> runs;
    private int[] populations = new int[1024];
    private int known;

    PopulationSeries(CellSet start, SumRule rule, List<BoardRun> runs, Monitor monitor) {
        this.runs = runs;
        CellSet cells = start;
        for (BoardRun run : runs) {
            run.start(cells, monitor);
            cells = rule.step(cells);
        }
    }

    @Override
    public int applyAsInt(int generation) {
        while (known <= generation) {
            if (known == populations.length) {
                populations = Arrays.copyOf(populations, 2 * known);
            }
            BoardRun run = runs.get(known % CHECK_INTERVAL);
            run.advance(known < CHECK_INTERVAL ? 0 : CHECK_INTERVAL);
            populations[known++] = (int) run.population();
        }
        return populations[generation];
    }
}
