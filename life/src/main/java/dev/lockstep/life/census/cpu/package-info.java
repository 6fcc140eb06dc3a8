/**
 * Counts soups on the CPU.
 *
 * <p>Most of the time a soup is a few small active regions in a field of ash. So its board is stepped six generations
 * (one check interval) at a time, and only in <em>windows</em>: rectangles that are placed anew over whatever changed
 * in the last interval. Ash of period 1, 2, 3 or 6 therefore costs nothing. A known spaceship with nothing near it is
 * removed from the board and moved by arithmetic, and is put back before anything could affect it. A thread runs
 * several soups at once, to fill its vector lanes.
 */
package dev.lockstep.life.census.cpu;
