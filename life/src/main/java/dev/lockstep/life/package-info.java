/**
 * Life-like cellular automata. Read a {@link dev.lockstep.life.Pattern}, step it in a {@link
 * dev.lockstep.life.Universe}, and write a snapshot. To draw and edit a universe as it runs, use {@link
 * dev.lockstep.life.InteractiveUniverse}. As in Golly, x grows to the right and y downwards.
 */
package dev.lockstep.life;
