/**
 * Implements {@code lockstep bench particles}. It steps through the public API, so every rate is one that a user gets.
 */
package dev.lockstep.bench.particles;
