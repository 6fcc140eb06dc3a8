/**
 * Draws particles on the device that holds them. Each adds an integer to the pixels that it covers, or raises them to one,
 * so the order does not matter, and the CPU and the GPU draw equal frames.
 */
package dev.lockstep.particles.draw;
