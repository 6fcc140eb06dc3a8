package dev.lockstep.cli.price;

import dev.lockstep.runtime.Device;
import java.math.BigInteger;
import java.util.List;

/**
 * A finished or interrupted run.
 *
 * @param outcomes one for each of the book's entries
 * @param greeks those that priced rows have
 * @param reason why the device was chosen
 */
record Results(Book book, List<Outcome> outcomes, List<Figure> greeks, BigInteger seed, Device device, String reason) {
    long priced() {
        return outcomes.stream().filter(Outcome.Priced.class::isInstance).count();
    }

    long interrupted() {
        return outcomes.stream().filter(Outcome.INTERRUPTED::equals).count();
    }

    long bad() {
        return outcomes.size() - priced() - interrupted();
    }
}
