package dev.lockstep.life.engine.hashlife.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Checks how the node tables grow, which needs no GPU. */
class StoreSizesTest {
    /** Each run fills the tables with its own ratio of leaves to branches, and grows the full one for as long as it can. */
    @Test
    void theTablesStayWithinTheBudgetAndUseMostOfTheirLimit() {
        var random = new SplittableRandom(1);
        for (int run = 0; run < 2000; run++) {
            int planes = random.nextInt(1, 9);
            long budget = (long) Math.pow(2, random.nextDouble(24, 35));
            long limit = budget / 3 * 2;
            double leavesPerBranch = Math.pow(2, random.nextDouble(-8, 2));
            StoreSizes sizes = StoreSizes.first(1L << random.nextInt(30), planes, limit);
            for (StoreSizes last = null; !sizes.equals(last); ) {
                last = sizes;
                long free = budget - last.bytes();
                boolean branchesAreFull = last.branches() * leavesPerBranch < last.leaves();
                sizes = branchesAreFull
                        ? last.withMoreBranches((int) (last.branches() * leavesPerBranch), limit, free)
                        : last.withMoreLeaves((int) (last.leaves() / leavesPerBranch), limit, free);
                assertThat(sizes.bytes()).isLessThanOrEqualTo(limit);
                if (!sizes.equals(last)) {
                    assertThat(branchesAreFull ? sizes.branchBytes() : sizes.leafBytes())
                            .isLessThanOrEqualTo(free);
                }
            }
            assertThat(sizes.bytes()).as("run %d", run).isGreaterThan(limit * 6 / 10);
            // Should the pattern change, the other table can still take a good part.
            assertThat(limit - Math.max(sizes.leafBytes(), sizes.branchBytes())).isGreaterThan(limit / 4);
        }
    }

    @Test
    void noTableOutgrowsTheNumbersOfNodes() {
        StoreSizes sizes = StoreSizes.first(Integer.MAX_VALUE, 1, Long.MAX_VALUE)
                .withMoreBranches(0, Long.MAX_VALUE, Long.MAX_VALUE)
                .withMoreLeaves(0, Long.MAX_VALUE, Long.MAX_VALUE);
        assertThat(sizes).isEqualTo(new StoreSizes(1 << 30, 1 << 30, 1));
    }
}
