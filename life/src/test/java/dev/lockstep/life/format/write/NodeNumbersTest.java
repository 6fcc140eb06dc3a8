package dev.lockstep.life.format.write;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Checks when the table of written nodes grows, and when it forgets. */
class NodeNumbersTest {
    private static final int LARGE_SLOTS = 1024;
    private static final int NODES = 10 * LARGE_SLOTS;

    @Test
    void aTableThatFindsNodesKeepsThemAll() {
        var numbers = new NodeNumbers(LARGE_SLOTS);
        for (int node = 1; node <= NODES; node++) {
            assertThat(numbers.intern(3, node, 0, node)).isEqualTo(node);
            int earlier = (node + 1) / 2;
            assertThat(numbers.intern(3, earlier, 0, node + 1)).isEqualTo(earlier);
        }
    }

    @Test
    void aTableThatFindsNothingStopsGrowing() {
        var numbers = new NodeNumbers(LARGE_SLOTS);
        for (int node = 1; node <= NODES; node++) {
            numbers.intern(3, node, 0, node);
        }
        assertThat(numbers.find(3, NODES - LARGE_SLOTS, 0)).isZero();
        assertThat(numbers.find(3, NODES, 0)).isEqualTo(NODES);
    }
}
