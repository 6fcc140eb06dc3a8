/** Benchmarks of the live viewer, measured by a client on the loopback interface. */
package dev.lockstep.bench.view;
