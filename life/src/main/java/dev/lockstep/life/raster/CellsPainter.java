package dev.lockstep.life.raster;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;

/** Draws {@link Cells} with a {@link TreePainter}, by giving each node a number when the painter first reaches it. */
public final class CellsPainter implements NumberedTree {
    private final List<Node> nodes = new ArrayList<>();
    private final IdentityHashMap<Node, Integer> numbers = new IdentityHashMap<>();

    private CellsPainter() {
        number(Node.EMPTY);
    }

    public static void draw(Cells cells, Canvas canvas) {
        var tree = new CellsPainter();
        new TreePainter(tree).draw(tree.number(cells.root()), cells.level(), cells.x(), cells.y(), canvas);
    }

    private int number(Node node) {
        return numbers.computeIfAbsent(node, _ -> {
            nodes.add(node);
            return nodes.size() - 1;
        });
    }

    @Override
    public int quarter(int node, int index) {
        return number(nodes.get(node).quarter(index));
    }

    @Override
    public long[] words(int node) {
        Leaf leaf = (Leaf) nodes.get(node);
        long[] words = new long[leaf.planes() * Leaf.SIDE];
        Arrays.setAll(words, i -> leaf.word(i / Leaf.SIDE, i % Leaf.SIDE));
        return words;
    }
}
