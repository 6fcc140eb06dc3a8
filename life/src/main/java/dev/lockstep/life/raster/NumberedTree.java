package dev.lockstep.life.raster;

import dev.lockstep.life.cells.Leaf;

/**
 * A quadtree whose nodes are identified by numbers, as {@link TreePainter} needs it. Node 0 is the empty node, and no
 * other number is used at more than one level.
 */
public interface NumberedTree {
    /** Returns a quarter of a node above {@link Leaf#LEVEL}: 0 is NW, 1 NE, 2 SW and 3 SE. */
    int quarter(int node, int index);

    /** Returns the cells of a node of {@link Leaf#LEVEL}, laid out as a {@link Leaf}'s words. */
    long[] words(int node);
}
