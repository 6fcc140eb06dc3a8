/**
 * HashLife, after R. W. Gosper, "Exploiting regularities in large cellular spaces" (1984).
 *
 * <p>The plane is a quadtree in which equal squares are one node. A node of level L has a side of 2^L, and fixes what
 * its middle, half as wide, will be for 2^(L−2) generations. That <em>result</em> is made from thirteen results of the
 * level below and then remembered, so whatever recurs in space or in time is stepped once.
 *
 * <p>A node is an {@code int}. 0 is the empty square of any level, a negative number is a leaf of 32×32 cells, and a
 * positive one is a branch. Four leaves make a window, which the rule's circuit steps.
 *
 * <p>The time goes into waiting for memory, and a core can wait for ten loads as cheaply as for one. So nothing here
 * works on one node: each function takes a batch of nodes of one level, loads for all of them, and only then decides.
 */
package dev.lockstep.life.engine.hashlife.cpu;
