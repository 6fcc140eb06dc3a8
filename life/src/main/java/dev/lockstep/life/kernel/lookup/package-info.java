/** Turns a decision diagram that is too large for a circuit into a table, which the kernels of both devices look cells up in. */
package dev.lockstep.life.kernel.lookup;
