/**
 * The sparse engine for the GPU. The tiles, the hash table that finds them and the list of those that can change all
 * stay on the GPU, so the host only queues passes.
 *
 * <p>A tile is 128×128 cells, or 64×64 under a rule with more than four states. Bit i of word j of a row is the cell in
 * column 32·j + i. A warp loads a tile with a halo of 16 cells into its registers, and steps that window for a pass of
 * 15 generations under a rule of range 1.
 *
 * <p>A tile has two copies of its cells, and a pass compares its result with the copy that it overwrites, which is two
 * passes old. Only the positions near a difference are listed for the next pass, so whatever repeats after two passes
 * <em>sleeps</em>. {@code tiles.cuh} describes the memory, and {@code pass.cu} the stepping.
 */
package dev.lockstep.life.engine.sparse.gpu;
