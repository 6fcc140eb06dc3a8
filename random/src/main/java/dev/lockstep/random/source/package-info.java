/** The generators that have names, and how each turns a seed and a stream number into rows of words. */
package dev.lockstep.random.source;
