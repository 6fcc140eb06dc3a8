package dev.lockstep.life.raster;

import dev.lockstep.life.cells.Leaf;

/** A view of a tree that has the same nodes, but only the live cells. */
record LiveCellTree(NumberedTree all, LiveStates live) implements NumberedTree {
    @Override
    public int quarter(int node, int index) {
        return all.quarter(node, index);
    }

    @Override
    public long[] words(int node) {
        return live.select(all.words(node), Leaf.SIDE);
    }
}
