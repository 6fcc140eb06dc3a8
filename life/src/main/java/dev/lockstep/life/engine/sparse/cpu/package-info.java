/**
 * The sparse engine for the CPU. It stores tiles only where there are cells, and steps them only where cells change.
 *
 * <p>A tile is 48×48 cells, with a {@code long} for each row of each plane and column x in bit x. With a halo of 8
 * cells from its neighbours it fills a window that is one word wide, so a row is stepped without bits from other words,
 * and each lane of a vector can hold another tile's window. The halo lasts for a pass of 8 generations under a rule of
 * range 1.
 *
 * <p>A tile's rows are grouped into six <em>stripes</em> of 8. If no cell within 8 cells of a stripe differs after a
 * pass from what it was before, the next pass would leave that stripe as it is, and so skips it: the stripe
 * <em>sleeps</em>. Whatever has a period of 1, 2, 4 or 8 therefore costs nothing, and a glider costs a few stripes of
 * its tile.
 *
 * <p>In a pass, threads step the awake stripes from one copy of each tile into the other, and wake the stripes near every
 * change for the next pass. {@link TileMap} holds the tiles, and {@link Passes} shares them among the threads.
 */
package dev.lockstep.life.engine.sparse.cpu;
