package dev.lockstep.life.cells;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.Box;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Checks population, box and digest against their definitions, computed with unbounded integers. */
class CellsTest {
    private static final BigInteger PRIME = BigInteger.TWO.pow(61).subtract(BigInteger.ONE);

    /** The constants are written out, because users keep digests. */
    private static BigInteger term(BigInteger x, BigInteger y, int state) {
        return new BigInteger("0D413CCCFE779921", 16)
                .modPow(x, PRIME)
                .multiply(new BigInteger("176CF5D0B09954E7", 16).modPow(y, PRIME))
                .multiply(BigInteger.valueOf(state));
    }

    @Test
    void measuresAreThoseOfTheirDefinitionsAtAnyPosition() {
        var random = new SplittableRandom(5);
        for (long spread : new long[] {3, 70, 1000, 1L << 40}) {
            var states = new HashMap<List<Long>, Integer>();
            for (int i = 0; i < 500; i++) {
                states.put(
                        List.of(random.nextLong(-spread, spread), random.nextLong(-spread, spread)),
                        random.nextInt(1, 256));
            }
            var builder = new CellsBuilder();
            states.forEach((at, state) -> builder.set(at.get(0), at.get(1), state));
            BigInteger far = BigInteger.valueOf(random.nextLong()).pow(2).negate();
            Cells cells = builder.build().translate(far, BigInteger.TEN);

            BigInteger digest = BigInteger.ZERO;
            for (var cell : states.entrySet()) {
                BigInteger x = far.add(BigInteger.valueOf(cell.getKey().get(0)));
                BigInteger y = BigInteger.valueOf(cell.getKey().get(1) + 10);
                assertThat(cells.state(x, y)).isEqualTo(cell.getValue());
                digest = digest.add(term(x, y, cell.getValue()));
            }
            var xs = states.keySet().stream().mapToLong(List::getFirst).summaryStatistics();
            var ys = states.keySet().stream().mapToLong(List::getLast).summaryStatistics();
            assertThat(cells.summary().population()).isEqualTo(states.size());
            assertThat(cells.summary().digest()).isEqualTo(digest.mod(PRIME).longValueExact());
            assertThat(cells.summary().box())
                    .contains(new Box(
                            far.add(BigInteger.valueOf(xs.getMin())),
                            BigInteger.valueOf(ys.getMin() + 10),
                            BigInteger.valueOf(xs.getMax() - xs.getMin() + 1),
                            BigInteger.valueOf(ys.getMax() - ys.getMin() + 1)));
        }
    }

    /** Level 31 is the highest at which a branch holds its own summary, and a full one has the largest values. */
    @Test
    void aFullSquareIsMeasuredAtEveryLevel() {
        long[] words = new long[Leaf.SIDE];
        Arrays.fill(words, -1);
        Node node = Leaf.of(words);
        for (int level = Leaf.LEVEL + 1; level < 35; level++) {
            node = Branch.of(node, node, node, node);
            var cells = new Cells(node, level, BigInteger.ZERO, BigInteger.ZERO);
            assertThat(cells.summary().population()).isEqualTo(BigInteger.TWO.pow(2 * level));
            assertThat(cells.summary().box()).contains(Box.of(0, 0, 1L << level, 1L << level));
            assertThat(LeafCount.of(cells).total()).isEqualTo(Math.pow(4, level - Leaf.LEVEL));
        }
    }

    @Test
    void aSharedTreeIsMeasuredWithoutBeingUnfolded() {
        long[] words = new long[Leaf.SIDE];
        words[0] = 1;
        Node node = Leaf.of(words);
        BigInteger digest = BigInteger.ONE;
        for (int level = Leaf.LEVEL; level < 100; level++) {
            node = Branch.of(node, node, Node.EMPTY, node);
            BigInteger half = BigInteger.TWO.pow(level);
            digest = digest.multiply(
                            BigInteger.ONE.add(term(half, BigInteger.ZERO, 1)).add(term(half, half, 1)))
                    .mod(PRIME);
        }
        Summary summary = new Cells(node, 100, BigInteger.ZERO, BigInteger.ZERO).summary();
        assertThat(summary.population()).isEqualTo(BigInteger.valueOf(3).pow(94));
        assertThat(summary.digest()).isEqualTo(digest.longValueExact());
        assertThat(summary.box().orElseThrow().width())
                .isEqualTo(BigInteger.TWO.pow(100).subtract(BigInteger.valueOf(63)));
    }
}
