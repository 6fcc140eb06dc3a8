/**
 * Polynomials over GF(2), which prove a linear generator's period and skip it ahead. A polynomial is an array of
 * {@code long}s, in which bit i mod 64 of word i / 64 is the coefficient of x^i.
 */
package dev.lockstep.random.gf2;
