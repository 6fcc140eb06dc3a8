/**
 * Represents a path's arithmetic as data. Models and payoffs compute with {@link dev.lockstep.pricing.program.Real}
 * values. A {@link dev.lockstep.pricing.program.ProgramRecorder} turns those computations into a program, which every
 * engine runs with the same result.
 */
package dev.lockstep.pricing.program;
