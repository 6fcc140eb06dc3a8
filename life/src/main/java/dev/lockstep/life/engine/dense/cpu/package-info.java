/**
 * The dense engine for the CPU.
 *
 * <p>The board is stored twice, as {@link dev.lockstep.life.engine.dense.BitRows}: bit i of word j of a row is the cell
 * in column 64·j + i. The rule's circuit runs on whole vectors of such words, and in bytecode finds a cell's left and
 * right neighbours by shifting them. Machine code rearranges the cells so that it needs no shifts ({@link StripBlock}).
 *
 * <p>One generation costs less than reading the board from main memory does. So the board is cut into <em>cache
 * blocks</em>. In a pass, a thread copies a block with its halo into a buffer that fits its L2 cache, steps it there
 * for as many generations as the halo lasts, and writes it to the other copy of the board. Blocks do not depend on each
 * other within a pass, so all cores can share them.
 */
package dev.lockstep.life.engine.dense.cpu;
