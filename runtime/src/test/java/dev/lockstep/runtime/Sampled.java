package dev.lockstep.runtime;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Marks a slow parameterised test, of whose cases only a fixed sample runs unless the run is {@linkplain Sweeps#FULL full}.
 * A test with the tag "gpu" always runs every case.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(SampledCondition.class)
public @interface Sampled {
    /** One case in this many runs. The test must have at least this many cases. */
    int oneIn();
}
