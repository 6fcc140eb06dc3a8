/** A stand-in for the page, for benchmarks and tests. */
package dev.lockstep.viewer.client;
