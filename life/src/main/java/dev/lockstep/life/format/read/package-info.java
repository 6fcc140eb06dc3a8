/**
 * Reads pattern files as their authors meant them, or names the line and the fault. {@code Sniffer} tells the format
 * from the first lines, one class for each format parses it in a single pass, and {@code Reading} holds what they have
 * in common: the rule, the notes and the placement on the grid.
 */
package dev.lockstep.life.format.read;
