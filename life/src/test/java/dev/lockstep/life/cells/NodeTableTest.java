package dev.lockstep.life.cells;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class NodeTableTest {
    @Test
    void holdsWhatAnIdentityMapHolds() {
        var random = new SplittableRandom(3);
        long[] words = new long[Leaf.SIDE];
        words[0] = 1;
        var nodes = new ArrayList<Node>();
        for (int i = 0; i < 10_000; i++) {
            Node leaf = Leaf.of(words);
            nodes.add(leaf);
            nodes.add(Branch.of(leaf, Node.EMPTY, leaf, leaf));
        }
        var table = new NodeTable();
        var expected = new IdentityHashMap<Node, Long>();
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(random.nextInt(nodes.size()));
            long value = random.nextLong();
            table.put(node, value);
            expected.put(node, value);
        }
        assertThat(nodes).allMatch(node -> table.get(node) == expected.getOrDefault(node, 0L));
    }
}
