import org.jspecify.annotations.NullMarked;

/** Devices, CPU workers, and the CUDA driver and compiler. */
@NullMarked
module dev.lockstep.runtime {
    requires static transitive org.jspecify;
}
