/**
 * A path's arithmetic as data. Models and payoffs compute with {@link dev.lockstep.pricing.program.Real}s, which a {@link
 * dev.lockstep.pricing.program.ProgramRecorder} turns into a program that every engine runs to the same bits.
 */
package dev.lockstep.pricing.program;
