package dev.lockstep.particles;

import java.util.Locale;

/** How particles lie in memory. The choice changes speed and size, and never a result. */
public enum Layout {
    /** A struct of arrays: one array for each field. A step moves only the fields that it needs. */
    SOA,
    /** An array of structs: each particle's fields together. */
    AOS,
    /** Arrays of four fields each, padded: position and one more, velocity and one more, and so on. */
    FLOAT4;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
