/** An executor's side of any job. Nothing here or in a {@code Work} needs Spark's classes. */
@NullMarked
package dev.lockstep.spark.task;

import org.jspecify.annotations.NullMarked;
