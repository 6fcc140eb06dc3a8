/**
 * The circuit compiler, which turns a rule of range 1 into a short list of logic gates. Each gate works on whole words
 * of cells, one cell to a bit. The {@code kernel} packages emit those gates as CUDA or as bytecode. Start at {@link
 * dev.lockstep.life.circuit.CircuitCompiler}.
 */
package dev.lockstep.life.circuit;
