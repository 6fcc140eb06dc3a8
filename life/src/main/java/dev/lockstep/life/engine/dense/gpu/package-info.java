/**
 * The dense engine for the GPU. The board stays on the GPU, where it is filled, stepped and measured. Only snapshots
 * come back.
 *
 * <p>The board is cut into 32 horizontal <em>slabs</em>, which are stacked so that each takes one bit of every word:
 * bit b of the word at (x, r) is the cell in column x and row r of slab b. A cell's neighbours are then the same bit of
 * the neighbouring words, so a step needs no shifts. {@code layout.cuh} has the details.
 *
 * <p>A pass is two launches. {@code edges.cu} fills a margin around the words with the cells that belong there, from
 * other slabs or from across the grid's edges. Then {@code step.cu} has each warp walk down a vertical <em>strip</em>
 * of words and push the rows through a pipeline of up to eight generations in registers, so that memory is read and
 * written only once for all eight. A rule that is not a circuit uses {@code gather.cu} instead, for one generation a
 * pass.
 *
 * <p>On a small board such a pass is over before the GPU is busy. A long run there uses {@code register-tiles.cu}, where
 * each block keeps a tile in its registers for dozens of generations.
 */
package dev.lockstep.life.engine.dense.gpu;
