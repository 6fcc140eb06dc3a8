/** The options and the report that {@code life render} and {@code particles render} share. */
package dev.lockstep.cli.picture;
