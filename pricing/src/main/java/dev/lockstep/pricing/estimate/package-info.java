/**
 * Turns an option into a program whose outputs have its price and Greeks as their means, decides how many samples to
 * take, and turns their sums into estimates.
 */
package dev.lockstep.pricing.estimate;
