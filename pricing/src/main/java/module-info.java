import org.jspecify.annotations.NullMarked;

/** Monte Carlo option pricing, with the same bits on every device. */
@NullMarked
module dev.lockstep.pricing {
    requires static transitive org.jspecify;
    requires transitive dev.lockstep.runtime;
    requires dev.lockstep.io;
    requires dev.lockstep.random;

    exports dev.lockstep.pricing;
    exports dev.lockstep.pricing.spi;
}
