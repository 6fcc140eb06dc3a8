/**
 * The dense engine for boards that do not fit in the GPU's memory.
 *
 * <p>The board lies once in pinned host memory, as {@link dev.lockstep.life.engine.dense.BitRows}, and is cut into
 * <em>bands</em> of whole rows. In a pass, each band in turn travels to the GPU with a halo of rows above and below it.
 * The kernels of the dense GPU engine step that window as if it were a board, for as many generations as the halo
 * lasts, and the band then travels back over its old cells.
 *
 * <p>The copies would take far longer than a few generations do, so the halo is up to 512 rows deep, and the next
 * window arrives and the last band leaves while the current window is being stepped.
 */
package dev.lockstep.life.engine.dense.banded;
