import org.jspecify.annotations.NullMarked;

/** Particle systems, with the same bits on every device. */
@NullMarked
@SuppressWarnings("requires-automatic") // tomlj names its module in its manifest.
module dev.lockstep.particles {
    requires static transitive org.jspecify;
    requires transitive dev.lockstep.runtime;
    requires dev.lockstep.io;
    requires dev.lockstep.random;
    requires java.xml;
    requires org.tomlj;

    exports dev.lockstep.particles;
}
