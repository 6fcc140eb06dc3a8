/**
 * The immutable quadtree in which formats and engines exchange cells, and the operations on it. Start at {@link
 * dev.lockstep.life.cells.Cells}.
 *
 * <p>Leaves are bit planes, so a dense board costs little more than one bit for each cell. Subtrees can be shared, so a
 * repetitive pattern can be of any size.
 */
package dev.lockstep.life.cells;
