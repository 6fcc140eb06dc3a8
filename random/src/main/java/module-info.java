import org.jspecify.annotations.NullMarked;

/** Random numbers that are the same on every device. */
@NullMarked
module dev.lockstep.random {
    requires static transitive org.jspecify;
    requires dev.lockstep.runtime;

    exports dev.lockstep.random to
            dev.lockstep.life;
}
