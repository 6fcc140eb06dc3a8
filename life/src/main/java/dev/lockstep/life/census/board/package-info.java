/**
 * The unbounded board on which the CPU runs a soup.
 *
 * <p>Most of the time a soup is a few small active regions in a field of ash. So its board is stepped six generations at a
 * time, and only in <em>windows</em>: rectangles 64 cells wide that are placed anew over whatever changed in the last
 * <em>pass</em>. Ash of period 1, 2, 3 or 6 therefore costs nothing. A rule of longer range takes fewer generations in a pass.
 *
 * <p>The cells are stored in <em>pages</em> of 64×64, in two copies: now, and one pass earlier. Changes are noted for
 * <em>blocks</em> of 8×8 cells. Block (c, r) starts at cell (8c + 4, 8r + 4), so that a window, which needs 12 cells around its
 * blocks, starts on a multiple of 8.
 *
 * <p>A known spaceship with nothing near it is removed from the board and moved by arithmetic, and is put back before anything
 * could affect it.
 */
package dev.lockstep.life.census.board;
