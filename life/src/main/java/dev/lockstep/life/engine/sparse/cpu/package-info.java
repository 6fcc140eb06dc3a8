/**
 * Tiles on the CPU, only where there are cells, and stepped only where cells change.
 *
 * <p>A tile is 48×48 cells. With 8 cells of each neighbour it fills a window one word wide, which then runs a
 * <em>pass</em> of 8 generations alone. If nothing within 8 cells of a band of rows changed over the last pass, the next pass
 * leaves that band as it is. So whatever has a period of 1, 2, 4 or 8 sleeps, and a glider costs a few bands of its tile.
 */
package dev.lockstep.life.engine.sparse.cpu;
