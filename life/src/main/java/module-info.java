import org.jspecify.annotations.NullMarked;

/** Life-like cellular automata: rules, patterns, formats and engines. */
@NullMarked
module dev.lockstep.life {
    requires static transitive org.jspecify;
    requires transitive dev.lockstep.runtime;
    requires dev.lockstep.random;
    requires dev.lockstep.io;

    exports dev.lockstep.life;
    exports dev.lockstep.life.kernel.gpu to
            dev.lockstep.bench;
}
