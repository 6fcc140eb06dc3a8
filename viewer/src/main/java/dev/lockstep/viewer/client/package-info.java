/** A client that takes the place of the page in tests and benchmarks. */
package dev.lockstep.viewer.client;
