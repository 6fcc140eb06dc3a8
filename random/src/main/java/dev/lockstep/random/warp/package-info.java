/**
 * The warp generator on the CPU: parameter sets, the step, skipping, and the search for sets.
 *
 * <p>Each of 32 lanes keeps its last 1, 2 or 4 words, a counter and an odd increment. In a step, a lane
 *
 * <pre>
 * received = the oldest word of its source lane
 * counter += increment
 * output   = rotl(newest * FIRST + counter, 15) * SECOND + received
 * word     = received ^ (rotl(newest, rotation) &amp; mask)      which replaces its oldest
 * </pre>
 *
 * <p>The words follow a linear recurrence over GF(2), whose period is proved. The counters hide that recurrence's short
 * relations between lanes, and the two multiplications hide the linearity of the low bits. The idea of one generator
 * spread over a warp is David B. Thomas's.
 */
package dev.lockstep.random.warp;
