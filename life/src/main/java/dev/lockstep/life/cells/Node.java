package dev.lockstep.life.cells;

/**
 * A node of the quadtree, which is a square of cells. Its <em>level</em> is the base-2 logarithm of its side. A node
 * does not store its level, which follows from its place in the tree. Nodes are compared by identity, and an empty
 * square of any level is always {@link #EMPTY}.
 */
public sealed interface Node permits Node.Empty, Leaf, Branch {
    Node EMPTY = Empty.INSTANCE;

    /** The type of {@link #EMPTY}. */
    enum Empty implements Node {
        INSTANCE;

        @Override
        public boolean isEmpty() {
            return true;
        }

        @Override
        public Node quarter(int index) {
            return this;
        }
    }

    boolean isEmpty();

    /** Returns a quarter of a node above the leaves: 0 is NW, 1 NE, 2 SW and 3 SE. */
    Node quarter(int index);
}
