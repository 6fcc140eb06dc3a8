import org.jspecify.annotations.NullMarked;

/** Text as people save it, and files that are replaced whole or not at all. */
@NullMarked
module dev.lockstep.io {
    requires static transitive org.jspecify;

    exports dev.lockstep.io to
            dev.lockstep.life,
            dev.lockstep.particles,
            dev.lockstep.pricing,
            dev.lockstep.bench,
            dev.lockstep.cli;
}
