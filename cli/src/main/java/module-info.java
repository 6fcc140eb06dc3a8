import org.jspecify.annotations.NullMarked;

/** The command line: parsing, printing and exit codes. It is open because picocli fills in private fields. */
@NullMarked
open module dev.lockstep.cli {
    requires static org.jspecify;
    requires com.fasterxml.jackson.core;
    requires dev.lockstep.bench;
    requires dev.lockstep.io;
    requires dev.lockstep.life;
    requires dev.lockstep.particles;
    requires dev.lockstep.pricing;
    requires dev.lockstep.random;
    requires dev.lockstep.viewer;
    requires info.picocli;
    requires java.management;
    requires me.tongfei.progressbar;
}
