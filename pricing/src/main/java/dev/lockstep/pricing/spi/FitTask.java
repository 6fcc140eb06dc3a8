package dev.lockstep.pricing.spi;

import dev.lockstep.runtime.Monitor;
import java.io.Serializable;
import java.util.concurrent.CancellationException;

/** The work of fitting one option's exercise boundary, which is done on a CPU before any of its paths is simulated. */
public interface FitTask extends Serializable {
    /** Returns the number of exercise dates. The time that the fit takes and the size of its result grow with it. */
    int dates();

    /**
     * Does the fit on the calling thread. {@link PricingBackend#fit} also limits the memory that concurrent fits use.
     *
     * @throws CancellationException if the monitor cancels the call
     */
    FitResult run(Monitor monitor);
}
