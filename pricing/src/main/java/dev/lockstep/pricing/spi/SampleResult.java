package dev.lockstep.pricing.spi;

import java.io.Serializable;

/** The result of a {@link SampleTask}: exact sums over its samples. */
public interface SampleResult extends Serializable {
    /** Merges the results of two parts of one task. Neither the order nor the grouping of merges changes the total. */
    SampleResult merge(SampleResult other);
}
