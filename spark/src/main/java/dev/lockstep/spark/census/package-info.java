/** Runs a soup census on Spark. Each task counts a range of soup numbers through Life's {@code CensusBackend}. */
@NullMarked
package dev.lockstep.spark.census;

import org.jspecify.annotations.NullMarked;
