/** Runs soup searches and pricers on a Spark cluster. This package is the module's API, and those below it are not. */
@NullMarked
package dev.lockstep.spark;

import org.jspecify.annotations.NullMarked;
