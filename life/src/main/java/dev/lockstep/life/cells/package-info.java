/**
 * The immutable quadtree in which formats and engines hand each other cells, and what can be measured on it. Leaves
 * are bit planes, so a dense board costs little more than a bit a cell. Subtrees can be shared, so a repetitive
 * pattern can be of any size.
 */
package dev.lockstep.life.cells;
