package dev.lockstep.life.analysis;

import dev.lockstep.life.Box;
import dev.lockstep.life.cells.Summary;
import java.math.BigInteger;
import java.util.Optional;

/** A pattern's return to an earlier shape, which is told by population, box and digest. */
record PatternRepeat(long period, long dx, long dy) {
    /** The return, if the later cells are the earlier ones, perhaps moved. */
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

    boolean moves() {
        return dx != 0 || dy != 0;
    }
}
