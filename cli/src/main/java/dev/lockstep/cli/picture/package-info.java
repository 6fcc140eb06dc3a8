/** What {@code life render} and {@code particles render} share: their options, and the taking and saving of frames. */
package dev.lockstep.cli.picture;
