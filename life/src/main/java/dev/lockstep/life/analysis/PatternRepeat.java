package dev.lockstep.life.analysis;

import dev.lockstep.life.Box;
import dev.lockstep.life.cells.Summary;
import java.math.BigInteger;
import java.util.Optional;

/** Says that a pattern has the same cells after {@code period} generations, moved by (dx, dy). */
record PatternRepeat(long period, long dx, long dy) {
    /**
     * The repeat, if the later cells are the earlier ones, perhaps moved. Cells are compared by population, box and
     * digest.
     */
    static Optional<PatternRepeat> between(Summary earlier, Summary later, long period) {
        if (earlier.equals(later)) {
            return Optional.of(new PatternRepeat(period, 0, 0));
        }
        if (!earlier.population().equals(later.population())) {
            return Optional.empty();
        }
        Box from = earlier.box().orElseThrow();
        Box to = later.box().orElseThrow();
        BigInteger dx = to.x().subtract(from.x());
        BigInteger dy = to.y().subtract(from.y());
        return earlier.translate(dx, dy).equals(later)
                ? Optional.of(new PatternRepeat(period, dx.longValueExact(), dy.longValueExact()))
                : Optional.empty();
    }

    /** Whether the move is possible under a rule that carries a change at most {@code range} cells in a generation. */
    boolean isWithinLightSpeed(int range) {
        return Math.ceilDiv(Math.max(Math.abs(dx), Math.abs(dy)), range) <= period;
    }

    /** Whether the move takes each cell to one whose x + y is as odd or even as before. */
    boolean keepsParity() {
        return ((dx + dy) & 1) == 0;
    }

    boolean moves() {
        return dx != 0 || dy != 0;
    }
}
