/**
 * What the HashLife engines share. The algorithm is from R. W. Gosper, "Exploiting regularities in large cellular
 * spaces" (1984).
 *
 * <p>The plane is a quadtree in which equal squares are one node. A node of level L has a side of 2^L cells. Under a
 * rule of range 1 it determines its middle square, half as wide, for the next 2^(L−2) generations. That future middle
 * is the node's <em>result</em>. It is computed from thirteen results of the level below and then stored, so whatever
 * recurs in space or in time is stepped only once. {@link StepPlan} extends this to shorter steps and longer ranges.
 */
package dev.lockstep.life.engine.hashlife;
