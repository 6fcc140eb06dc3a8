package dev.lockstep.pricing;

import dev.lockstep.pricing.backend.LocalPricingBackend;
import dev.lockstep.pricing.spi.PricingBackend;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;

/**
 * Prices options by Monte Carlo simulation. A valuation depends on the option, the seed and the sampling options, and
 * never on the device, the threads or the other options priced. A pricer is for one thread at a time.
 *
 * {@snippet :
 * Option call = Option.builder(Product.ASIAN_ARITHMETIC, OptionType.CALL, BlackScholes.of(100, 0.05, 0.2))
 *         .strike(100).maturity(1).dates(12).build();
 * try (Pricer pricer = Pricer.of(PricerOptions.DEFAULT.withSeed(42).withTolerance(1e-4))) {
 *     Estimate price = pricer.price(call).price();
 * }
 * }
 */
public final class Pricer implements AutoCloseable {
    /**
     * Receives each option's result once, as it is finished. Calls come in any order, on the thread that called the
     * pricer.
     */
    public interface Listener {
        void priced(int index, Valuation valuation);

        /**
         * Reports an option that cannot be priced as asked, for instance to a tiny tolerance. The others are still
         * priced.
         */
        void failed(int index, InvalidOptionException failure);
    }

    private final PricerOptions.Settings settings;
    private final PricingBackend backend;
    private boolean closed;

    private Pricer(PricerOptions.Settings settings, PricingBackend backend) {
        this.settings = settings;
        this.backend = backend;
    }

    /**
     * Creates a pricer that works on this machine. It may hold memory on a GPU until it is closed.
     *
     * @throws UnavailableException if a GPU was asked for and cannot be used
     */
    public static Pricer of(PricerOptions options) {
        return of(options, localBackend(options));
    }

    /**
     * Creates a pricer that hands its heavy work to a backend, such as a cluster. Closing the pricer closes the backend.
     * The valuations are the same as on this machine.
     */
    public static Pricer of(PricerOptions options, PricingBackend backend) {
        return new Pricer(options.settings, Objects.requireNonNull(backend));
    }

    /**
     * Creates the backend that runs tasks on this machine, for use by another backend's workers. It follows the device,
     * threads, verification and profile of the options. The caller must close it.
     *
     * @throws UnavailableException if a GPU was asked for and cannot be used
     */
    public static PricingBackend localBackend(PricerOptions options) {
        return new LocalPricingBackend(options.settings.execution);
    }

    PricerOptions.Settings settings() {
        return settings;
    }

    /** Prices one option, and throws as {@link #price(List)} does. */
    public Valuation price(Option option) {
        return price(List.of(option)).getFirst();
    }

    /**
     * Prices a list of options in batches, which is much faster than one at a time. The valuations are in the list's
     * order.
     *
     * @throws InvalidOptionException if one of the options cannot be priced as asked
     */
    public List<Valuation> price(List<Option> book) {
        return price(book, Monitor.NONE);
    }

    /**
     * Prices a list of options as {@link #price(List)} does, and reports progress.
     *
     * @throws CancellationException if the monitor cancelled the call
     */
    public List<Valuation> price(List<Option> book, Monitor monitor) {
        var valuations = new TreeMap<Integer, Valuation>();
        price(book, monitor, new Listener() {
            @Override
            public void priced(int index, Valuation valuation) {
                valuations.put(index, valuation);
            }

            @Override
            public void failed(int index, InvalidOptionException failure) {
                throw failure;
            }
        });
        if (valuations.size() < book.size()) {
            throw new CancellationException("the pricing was cancelled");
        }
        return List.copyOf(valuations.values());
    }

    /**
     * Prices a list of options, and passes each result to a listener. If the monitor cancels the call, the method
     * returns, and the unfinished options are not reported.
     */
    public void price(List<Option> book, Monitor monitor, Listener listener) {
        if (closed) {
            throw new IllegalStateException("the pricer is closed");
        }
        backend.setMonitor(monitor);
        new PricingRun(List.copyOf(book), monitor, listener, settings, backend).price();
    }

    /**
     * Returns the device in use now. With {@link Device#AUTO}, that is the CPU until a job is large enough for a GPU.
     */
    public Device device() {
        return backend.device();
    }

    /** Returns why the {@link #device} was chosen, for people to read. */
    public String reason() {
        return backend.reason();
    }

    @Override
    public void close() {
        closed = true;
        backend.close();
    }
}
