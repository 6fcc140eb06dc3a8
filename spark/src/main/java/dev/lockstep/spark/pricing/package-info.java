/** A book as ranges of path numbers, and its regressions. */
@NullMarked
package dev.lockstep.spark.pricing;

import org.jspecify.annotations.NullMarked;
