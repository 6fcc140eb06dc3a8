/** The CPU engine, which runs each instruction on a column of 256 paths, so that no program needs compiling. */
package dev.lockstep.pricing.engine.cpu;
