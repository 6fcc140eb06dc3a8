/** A census as it is kept: its soups and results, their merging, and the file. */
package dev.lockstep.life.census.file;
