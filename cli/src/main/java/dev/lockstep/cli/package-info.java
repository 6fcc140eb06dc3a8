/** The entry point, the tree of commands, and the mapping from failures to exit codes. */
package dev.lockstep.cli;
