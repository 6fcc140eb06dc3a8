/** The viewer, as a client on loopback finds it. */
package dev.lockstep.bench.view;
