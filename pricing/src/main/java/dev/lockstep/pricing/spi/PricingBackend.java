package dev.lockstep.pricing.spi;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * Does the heavy work of a pricer: it fits exercise boundaries and simulates paths. The pricer opens a batch of options
 * at a time, and passes their samples to the backend in slices. Between slices it reports progress and decides how many
 * more paths each option needs.
 *
 * <p>Any method may throw {@link CancellationException} once the monitor has cancelled.
 */
public interface PricingBackend extends AutoCloseable {
    /** Sets the monitor that may cancel the calls that follow. */
    void setMonitor(Monitor monitor);

    /** Returns how many assets the options of one batch may have in all. An option's memory grows with its assets. */
    int maxBatchAssets();

    /** Returns how many options of one batch may need an exercise boundary. */
    int maxBatchFits();

    /** Runs the fits, and returns their results in the same order. */
    List<FitResult> fit(List<FitTask> tasks);

    /** Receives the likely {@linkplain SampleTask#cost cost} of the whole call, which may decide the device. */
    void expectCost(double cost);

    /** Returns the minimum cost of a slice: enough to keep the backend busy, and little enough to finish soon. */
    double sliceCost();

    /** Returns the minimum number of blocks in a slice that keeps the backend busy. */
    int sliceBlocks();

    /** Simulates one slice, and returns the results in the order of the tasks. */
    List<SampleResult> simulate(long seed, List<SampleTask> tasks);

    /** Returns the device on which paths are being simulated. */
    Device device();

    /** Returns why that device was chosen, for people to read. */
    String reason();

    @Override
    void close();
}
