/**
 * The entry point for {@code spark-submit} and {@code ./lockstep spark}. It offers the usual census and pricing commands,
 * starts a Spark context for them, and sends their work to it.
 */
@NullMarked
package dev.lockstep.submit;

import org.jspecify.annotations.NullMarked;
