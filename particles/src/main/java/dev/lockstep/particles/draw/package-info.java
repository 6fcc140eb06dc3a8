/**
 * Draws particles on the device that holds them. Each particle either adds an integer to the pixels that it covers or
 * takes the maximum with one. Neither depends on order, so the CPU and the GPU draw identical frames.
 */
package dev.lockstep.particles.draw;
