/**
 * The service interface through which a {@code Pricer} hands its heavy work to another machine, as
 * {@code lockstep-spark} does. A program that only prices options does not need it, and it may change between releases.
 *
 * <p>Tasks and results are opaque, serializable values that the library creates. A backend divides the tasks, moves
 * them, runs them on a local backend, and merges the results. Both ends must run the same release.
 */
package dev.lockstep.pricing.spi;
