/** {@code lockstep spark}: the usual commands, under a root that sends their work to a cluster. */
@NullMarked
package dev.lockstep.spark.cli;

import org.jspecify.annotations.NullMarked;
