package dev.lockstep.bench.price;

import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.bench.measure.Stopwatch;
import dev.lockstep.pricing.Estimate;
import dev.lockstep.pricing.Option;
import dev.lockstep.pricing.Pricer;
import dev.lockstep.pricing.PricerOptions;
import dev.lockstep.pricing.Valuation;
import dev.lockstep.runtime.Device;
import java.util.List;
import java.util.Locale;

/** Holds the wall-clock time of one whole call of a {@link Pricer}, and the first valuation that it gave. */
record TimedPricing(double seconds, Valuation valuation) {
    static PricerOptions cpu(int threads) {
        return PricerOptions.DEFAULT.withDevice(Device.CPU).withThreads(threads);
    }

    static PricerOptions gpu(Machine machine) {
        return cpu(machine.threads()).withDevice(new Device.Gpu(machine.gpu().index()));
    }

    static TimedPricing of(PricerOptions options, List<Option> book) {
        try (Pricer pricer = Pricer.of(options)) {
            Valuation first = pricer.price(book).getFirst();
            return new TimedPricing(Stopwatch.onCpu(() -> pricer.price(book)), first);
        }
    }

    /** Returns the rate in time steps a second. Both paths of an antithetic pair count, since both are stepped. */
    RateRow steps(String name, int stepsPerPath) {
        return RateRow.of(name, (double) valuation.paths() * stepsPerPath / seconds, AsianRates.STEPS)
                .withNote(describe(valuation.price()));
    }

    static String describe(Estimate price) {
        return String.format(Locale.ROOT, "price %.5f +- %.5f", price.value(), price.standardError());
    }
}
