/** The multiply-with-carry generator, whose whole state belongs to one thread. */
package dev.lockstep.random.mwc;
