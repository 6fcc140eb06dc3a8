package dev.lockstep.life.cells;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.engine.Jobs;
import java.math.BigInteger;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Tests the search for the first cell at which two trees differ. */
class DifferenceTest {
    @Test
    void isTheFirstChangedCellInReadingOrderHoweverTheTreesAreAligned() {
        var random = new SplittableRandom(1);
        for (int round = 0; round < 100; round++) {
            var one = new CellsBuilder();
            var other = new CellsBuilder();
            int shift = random.nextInt(-99, 99);
            Difference first = null;
            for (int y = -150; y < 150; y += random.nextInt(1, 30)) {
                for (int x = -150; x < 150; x += random.nextInt(1, 30)) {
                    int state = random.nextInt(4);
                    boolean changed = random.nextInt(200) == 0;
                    one.set(x, y, state);
                    other.set(x + shift, y - shift, changed ? state ^ random.nextInt(1, 8) : state);
                    if (changed && first == null) {
                        first = new Difference(BigInteger.valueOf(x), BigInteger.valueOf(y));
                    }
                }
            }
            Cells moved = other.build().translate(BigInteger.valueOf(-shift), BigInteger.valueOf(shift));
            assertThat(Difference.first(one.build(), moved).orElse(null)).isEqualTo(first);
        }
    }

    @Test
    void comparesSharedTreesWithoutUnfoldingThem() {
        Cells lattice = Jobs.lattice(200);
        assertThat(Difference.first(lattice, Jobs.lattice(200))).isEmpty();
        assertThat(Difference.first(lattice, Jobs.lattice(199)))
                .contains(new Difference(BigInteger.ONE.shiftLeft(199), BigInteger.ZERO));
    }
}
