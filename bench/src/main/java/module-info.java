import org.jspecify.annotations.NullMarked;

/** Benchmarks, hardware ceilings, teaching kernels, and checks of the machine. */
@NullMarked
module dev.lockstep.bench {
    requires static transitive org.jspecify;
    requires transitive dev.lockstep.runtime;
    requires dev.lockstep.life;
    requires dev.lockstep.particles;
    requires dev.lockstep.pricing;
    requires dev.lockstep.random;
    requires dev.lockstep.viewer;

    exports dev.lockstep.bench to
            dev.lockstep.cli;
    exports dev.lockstep.bench.diagnostics to
            dev.lockstep.cli;
    exports dev.lockstep.bench.measure to
            dev.lockstep.cli;
    exports dev.lockstep.bench.patterns to
            dev.lockstep.cli;
}
