/** The random generators, beside the JDK's and cuRAND's. */
package dev.lockstep.bench.rng;
