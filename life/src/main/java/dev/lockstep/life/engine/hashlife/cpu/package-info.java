/**
 * HashLife on the CPU. The parent package explains the algorithm.
 *
 * <p>A node is an {@code int}. 0 is the empty square of any level, a negative number is a leaf of 32×32 cells, and a
 * positive number is a branch with four quarters, in the order NW, NE, SW, SE. A leaf has an {@code int} for each row
 * of each plane, from the top down, with column x in bit x. Four leaves make a window of 64×64 cells, which the rule's
 * kernel steps directly.
 *
 * <p>Most of the time goes into waiting for memory, and a core can wait for ten loads as cheaply as for one. So the
 * recursion never works on a single node. Each method takes a batch of nodes of one level, starts the loads for all of
 * them, and only then looks at what it has loaded.
 *
 * <p>Threads share the tables, which cannot grow while they work. When one is full, the attempt at the step is aborted,
 * all the threads enlarge or garbage collect the tables, and a new attempt finds the results that were already stored.
 *
 * <p>Opposed streams of spaceships are plain HashLife's worst case. {@link StreamChooser} notices when they take most of
 * the time, and {@link PairRecursion} then steps them separately.
 */
package dev.lockstep.life.engine.hashlife.cpu;
