/**
 * The circuit compiler, which turns a rule into a short list of logic gates on bit-sliced words. Engines emit those
 * gates as CUDA or as bytecode, and know nothing else about the rule.
 */
package dev.lockstep.life.circuit;
