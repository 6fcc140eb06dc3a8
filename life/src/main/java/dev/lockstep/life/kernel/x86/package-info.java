/**
 * Turns a rule's circuit into x86-64 machine code for AVX2 or AVX-512.
 *
 * <p>Vector API code is a hundred times slower until the JIT has compiled it, which takes most of a second, and it cannot
 * ask for AVX-512's gates of three inputs. Code from this package has neither drawback. {@link
 * dev.lockstep.life.kernel.x86.Assembler} encodes instructions, {@link dev.lockstep.life.kernel.x86.VectorBlock} assigns
 * registers, and the classes whose names end in {@code Function} or {@code Functions} are the kernels.
 */
package dev.lockstep.life.kernel.x86;
