/** The {@code view} command, which starts the live viewer. */
package dev.lockstep.cli.view;
