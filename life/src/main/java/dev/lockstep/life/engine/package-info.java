/**
 * The engines that step a pattern. Each is given a {@link Job} and implements {@link Stepper}. They are filed by
 * algorithm ({@code reference}, {@code dense}, {@code sparse} and {@code hashlife}) and then by device, and
 * {@code auto} chooses among them.
 *
 * <p>These words have one meaning in all of them:
 *
 * <ul>
 *   <li>A <em>board</em> is a bounded grid of which every cell is stored, as the dense engines do.
 *   <li>A <em>tile</em> is a square of cells that is stored only if the pattern is there.
 *   <li>A <em>plane</em> (or bit plane) holds one bit of every cell's state.
 *   <li>A <em>window</em> is a rectangle of cells that is copied out and stepped by itself.
 *   <li>A <em>halo</em> is the border of a window, copied from the surrounding cells. Each generation invalidates as
 *       many more cells of it as the rule's range, so its width limits how many generations the window can run.
 *   <li>A <em>pass</em> visits all the cells that need stepping once, and advances them by one or more generations.
 *   <li>A <em>band</em> is a run of whole rows of a board that is too large for the GPU, and is streamed through it.
 * </ul>
 */
package dev.lockstep.life.engine;
