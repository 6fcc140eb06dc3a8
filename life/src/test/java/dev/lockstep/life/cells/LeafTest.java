package dev.lockstep.life.cells;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Compares leaves with plain arrays of states, at every number of occupied blocks, and so in both of their layouts. */
class LeafTest {
    private static final BigInteger PRIME = BigInteger.valueOf(Digest.PRIME);

    @Test
    void rowsAndBlocksGiveTheSameLeaf() {
        var random = new SplittableRandom(11);
        for (int wanted = 1; wanted <= 64; wanted++) {
            int[][] states = new int[64][64];
            long[] rows = new long[8 * 64];
            long[] blocks = new long[8 * 64];
            int limit = 2 << random.nextInt(8);
            long occupied = 0;
            while (Long.bitCount(occupied) < wanted) {
                int x = random.nextInt(64);
                int y = random.nextInt(64);
                states[y][x] |= random.nextInt(1, limit);
                occupied |= 1L << (y / 8 * 8 + x / 8);
                for (int plane = 0; plane < 8; plane++) {
                    long bit = states[y][x] >> plane & 1;
                    rows[64 * plane + y] |= bit << x;
                    blocks[64 * plane + y / 8 * 8 + x / 8] |= bit << (y % 8 * 8 + x % 8);
                }
            }
            for (Node node : new Node[] {Leaf.of(rows.clone()), Leaf.ofBlocks(blocks, 8)}) {
                var leaf = (Leaf) node;
                long[] readRows = new long[rows.length];
                long[] readBlocks = new long[blocks.length];
                for (int i = 0; i < rows.length; i++) {
                    readRows[i] = leaf.word(i / 64, i % 64);
                    readBlocks[i] = leaf.block(i / 64, i % 64);
                }
                assertThat(readRows).isEqualTo(rows);
                assertThat(readBlocks).isEqualTo(blocks);
                assertThat(leaf.occupiedBlocks()).isEqualTo(occupied);
                assertThat(leaf.summary()).isEqualTo(summary(states));
            }
        }
    }

    private static PartialSummary summary(int[][] states) {
        PartialSummary sum = PartialSummary.EMPTY;
        for (int y = 0; y < 64; y++) {
            for (int x = 0; x < 64; x++) {
                if (states[y][x] != 0) {
                    long term = BigInteger.valueOf(Digest.A)
                            .pow(x)
                            .multiply(BigInteger.valueOf(Digest.B).pow(y))
                            .multiply(BigInteger.valueOf(states[y][x]))
                            .mod(PRIME)
                            .longValueExact();
                    sum = sum.plus(new PartialSummary(1, term, 0, 0, 1, 1), x, y, 1);
                }
            }
        }
        return sum;
    }

    @Test
    void planesWithoutCellsAreDropped() {
        long[] words = new long[3 * 64];
        assertThat(Leaf.of(words)).isSameAs(Node.EMPTY);
        assertThat(Leaf.ofBlocks(words, 3)).isSameAs(Node.EMPTY);
        words[64 + 5] = 1;
        assertThat(((Leaf) Leaf.of(words)).planes()).isEqualTo(2);
        assertThat(((Leaf) Leaf.ofBlocks(words, 3)).planes()).isEqualTo(2);
    }

    @Test
    void aLeafWithOneSmallObjectTakesLittleMemory() {
        long[] words = new long[64];
        words[20] = 0b111;
        assertThat(((Leaf) Leaf.of(words)).bytes()).isLessThan(100);
    }
}
