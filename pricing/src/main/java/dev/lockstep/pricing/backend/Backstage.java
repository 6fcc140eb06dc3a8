package dev.lockstep.pricing.backend;

import dev.lockstep.pricing.Pricer;
import dev.lockstep.pricing.PricerOptions;
import dev.lockstep.runtime.host.Execution;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Pricer} on another site, without exporting a way to. */
public final class Backstage {
    private static @Nullable BiFunction<PricerOptions, Function<Execution, PricingBackend>, Pricer> door;

    private Backstage() {}

    /** {@link Pricer} calls this as it is initialised. */
    public static void install(BiFunction<PricerOptions, Function<Execution, PricingBackend>, Pricer> installed) {
        door = installed;
    }

    public static Pricer pricer(PricerOptions options, Function<Execution, PricingBackend> site) {
        try {
            MethodHandles.lookup().ensureInitialized(Pricer.class);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        return Objects.requireNonNull(door).apply(options, site);
    }
}
