/** A rule as code for the CPU: the bytecode that steps words of cells, which all CPU engines share. */
package dev.lockstep.life.kernel.cpu;
