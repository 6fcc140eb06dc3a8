/** Streams a pattern out as text. A writer refuses what it cannot hold when it is made, before any byte is written. */
package dev.lockstep.life.format.write;
