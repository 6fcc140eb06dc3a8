/** The driver's side of any job: it is cut into waves of tasks, each a Spark job whose results merge in a tree. */
@NullMarked
package dev.lockstep.spark.wave;

import org.jspecify.annotations.NullMarked;
