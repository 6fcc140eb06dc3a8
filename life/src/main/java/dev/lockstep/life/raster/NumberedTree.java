package dev.lockstep.life.raster;

import dev.lockstep.life.cells.Leaf;

/** A quadtree whose nodes have numbers. Node 0 is empty, and no number serves two levels. */
public interface NumberedTree {
    /** A quarter of a node above {@link Leaf#LEVEL}: 0 is NW, 1 NE, 2 SW and 3 SE. */
    int quarter(int node, int index);

    /** The cells of a node of {@link Leaf#LEVEL}, as a leaf's words. */
    long[] words(int node);
}
