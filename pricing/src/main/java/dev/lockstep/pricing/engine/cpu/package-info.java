/**
 * The CPU engine. It applies each instruction to a <i>column</i>, an array that holds one value for each of 256 paths.
 * That spreads the cost of interpreting, so no program has to be compiled.
 */
package dev.lockstep.pricing.engine.cpu;
