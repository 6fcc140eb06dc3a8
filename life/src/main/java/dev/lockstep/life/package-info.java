/**
 * Life-like cellular automata. Read a {@link dev.lockstep.life.Pattern}, step it in a
 * {@link dev.lockstep.life.Universe}, and write a snapshot. As in Golly, x grows to the right and y downwards.
 */
package dev.lockstep.life;
