/**
 * The executor's side of a census or a pricing run: choosing a device, reusing backends, and reporting a task's outcome.
 * Nothing here or in a {@code TaskFunction} uses Spark's classes, so the GPU tests can run it where there is no Spark.
 */
@NullMarked
package dev.lockstep.spark.task;

import org.jspecify.annotations.NullMarked;
