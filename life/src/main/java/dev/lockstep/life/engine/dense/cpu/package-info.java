/** The dense engine for the CPU: the rule's circuit as generated SIMD code, run on cache-sized tiles by all cores. */
package dev.lockstep.life.engine.dense.cpu;
