/**
 * Which engine runs a job, and on which device: the first choice, and the moves to another on the way.
 *
 * <p>Clocks steer only these choices. Every engine gives the same cells, so a result never depends on them.
 */
package dev.lockstep.life.engine.auto;
