/** Where the soups of a census come from: the hashes of seeds, spread by a symmetry, or a stream of RLE patterns. */
package dev.lockstep.life.census.soup;
