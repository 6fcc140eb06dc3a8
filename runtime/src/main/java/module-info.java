import org.jspecify.annotations.NullMarked;

/** Devices, CPU workers, and the CUDA driver and compiler. */
@NullMarked
module dev.lockstep.runtime {
    requires static transitive org.jspecify;

    exports dev.lockstep.runtime;
    exports dev.lockstep.runtime.cuda to
            dev.lockstep.random,
            dev.lockstep.life,
            dev.lockstep.particles,
            dev.lockstep.pricing,
            dev.lockstep.bench,
            dev.lockstep.cli;
    exports dev.lockstep.runtime.host to
            dev.lockstep.random,
            dev.lockstep.life,
            dev.lockstep.particles,
            dev.lockstep.pricing,
            dev.lockstep.bench,
            dev.lockstep.cli;
}
