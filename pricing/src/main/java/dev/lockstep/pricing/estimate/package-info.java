/** From an option to a program whose outputs' means are its price and Greeks, and from their sums to estimates. */
package dev.lockstep.pricing.estimate;
