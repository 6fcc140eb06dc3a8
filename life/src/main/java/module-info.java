import org.jspecify.annotations.NullMarked;

/** Life-like cellular automata: rules, patterns, formats and engines. */
@NullMarked
module dev.lockstep.life {
    requires static transitive org.jspecify;
    requires dev.lockstep.runtime;
    requires dev.lockstep.random;
    requires dev.lockstep.io;
}
