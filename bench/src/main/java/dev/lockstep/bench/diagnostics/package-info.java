/** Checks of the machine: which of the parts that Lockstep can use are there, and whether each device computes correctly. */
package dev.lockstep.bench.diagnostics;
