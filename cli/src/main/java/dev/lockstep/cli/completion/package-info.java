/** {@code lockstep completion}: shell scripts that are made from the tree of commands. */
package dev.lockstep.cli.completion;
