/**
 * The dense engine for boards that do not fit the GPU. The board lies in pinned host memory, and goes through the card
 * in bands of rows. A band travels with as many more rows above and below as it is to take generations, and the
 * resident engine's kernels step that window as if it were a board.
 */
package dev.lockstep.life.engine.dense.banded;
