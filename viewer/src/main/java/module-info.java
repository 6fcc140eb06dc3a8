import org.jspecify.annotations.NullMarked;

/** The live viewer: its server and its page. */
@NullMarked
module dev.lockstep.viewer {
    requires static transitive org.jspecify;
    requires transitive dev.lockstep.life;
    requires transitive dev.lockstep.particles;
    requires dev.lockstep.io;
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.jr.ob;
    requires io.javalin;
    requires java.net.http;

    exports dev.lockstep.viewer to
            dev.lockstep.bench,
            dev.lockstep.cli;
    exports dev.lockstep.viewer.client to
            dev.lockstep.bench;
    exports dev.lockstep.viewer.protocol to
            dev.lockstep.bench;
}
