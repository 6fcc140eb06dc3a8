/**
 * Soups on the CPU.
 *
 * <p>A soup is a few small zones of chaos in a field of ash, so a board is stepped only in <em>windows</em>, which are laid
 * anew over whatever changed in the last stride of six generations. Ash of period 1, 2, 3 or 6 costs nothing. A known
 * spaceship with nothing near it is taken off the board and moved by arithmetic, and is put back before anything could
 * affect it. A thread runs several soups at once, to fill the lanes of its vectors.
 */
package dev.lockstep.life.census.cpu;
