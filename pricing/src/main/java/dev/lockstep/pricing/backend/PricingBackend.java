package dev.lockstep.pricing.backend;

import dev.lockstep.pricing.engine.Job;
import dev.lockstep.pricing.engine.Sums;
import dev.lockstep.pricing.estimate.Estimator;
import dev.lockstep.pricing.estimate.Recipe;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import java.util.List;
import java.util.concurrent.CancellationException;

/** Does the heavy work of a pricer. Any method may throw {@link CancellationException} once the monitor has cancelled. */
public interface PricingBackend extends AutoCloseable {
    /** Hears the monitor of the calls that follow. */
    void watch(Monitor monitor);

    /** The assets of the options that should be open at once. A program is that much longer for each asset. */
    int batchAssets();

    /** How many of those options may need an exercise rule fitted. */
    int batchFits();

    /** The estimators of payoffs that learn, in order. */
    List<Estimator> fit(List<Recipe> recipes);

    /** Hears what the whole job is likely to cost. */
    void expect(double cost);

    /** The {@linkplain Job#cost cost} that it should be given at once. */
    double appetite();

    /** The blocks that it needs at once to be busy. */
    int width();

    /** The sums of each job. */
    List<Sums> run(long seed, List<Job> jobs);

    Device device();

    String reason();

    @Override
    void close();
}
