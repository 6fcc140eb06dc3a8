/**
 * The driver's side of a census or a pricing run. The work is split into a series of Spark jobs, whose tasks are sized
 * from the speed of earlier ones, and whose results are merged in a tree.
 */
@NullMarked
package dev.lockstep.spark.job;

import org.jspecify.annotations.NullMarked;
