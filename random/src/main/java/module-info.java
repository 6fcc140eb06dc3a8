import org.jspecify.annotations.NullMarked;

/** Random numbers that are the same on every device. */
@NullMarked
module dev.lockstep.random {
    requires static transitive org.jspecify;
    requires transitive dev.lockstep.runtime;

    exports dev.lockstep.random;
    exports dev.lockstep.random.cuda to
            dev.lockstep.life,
            dev.lockstep.particles;
    exports dev.lockstep.random.distribution to
            dev.lockstep.particles,
            dev.lockstep.pricing;
    exports dev.lockstep.random.source to
            dev.lockstep.pricing;
}
