/** Prices options on Spark, with one kind of task that fits exercise boundaries and one that simulates paths. */
@NullMarked
package dev.lockstep.spark.pricing;

import org.jspecify.annotations.NullMarked;
