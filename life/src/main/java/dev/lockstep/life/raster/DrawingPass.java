package dev.lockstep.life.raster;

/**
 * One pass of an engine over the cells in view. A drawing is a single pass, unless it is zoomed out and the rule has
 * trails. The first pass then shades the pixels by their live cells, and the second counts all cells to find the trails.
 *
 * @param counted the states whose cells the engine counts. At level 0 they are always {@link LiveStates#ALL}.
 * @param marksTrails whether the pass only marks as trail the pixels that have a count but were left empty by the first
 */
public record DrawingPass(LiveStates counted, boolean marksTrails) {}
