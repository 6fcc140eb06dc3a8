/**
 * HashLife on a GPU. The parent package explains the algorithm.
 *
 * <p>The recursion runs breadth first: all the subproblems of one level that are wanted at one time form a list, which the
 * whole GPU works on. {@code schedule.cuh} gives the order of that work, {@code store.cuh} the layout of the nodes, and
 * {@code interner.cuh} how threads share them without locks.
 *
 * <p>The tree stays on the GPU, which also collects its garbage, measures it and draws it. The host only decides when the
 * tables grow or are collected. Neither changes a node's number, so a step simply pauses for them.
 */
package dev.lockstep.life.engine.hashlife.gpu;
