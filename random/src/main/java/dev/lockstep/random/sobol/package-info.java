/** Sobol points: their direction numbers, their order, and their scrambling. */
package dev.lockstep.random.sobol;
