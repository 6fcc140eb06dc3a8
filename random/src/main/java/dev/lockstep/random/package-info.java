/** Random number generators, each with a Java and a CUDA form that give the same bits. */
package dev.lockstep.random;
