/** A census as ranges of soup numbers. */
@NullMarked
package dev.lockstep.spark.census;

import org.jspecify.annotations.NullMarked;
