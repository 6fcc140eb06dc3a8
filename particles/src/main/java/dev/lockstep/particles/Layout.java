package dev.lockstep.particles;

import java.util.Locale;

/** The arrangement of particles in memory. It affects speed and memory use, but never a result. */
public enum Layout {
    /** A struct of arrays, with one array for each field. A step reads and writes only the fields that it needs. */
    SOA,
    /** An array of structs, which keeps each particle's fields together. */
    AOS,
    /**
     * Arrays of four fields each: the position and one more field, the velocity and one more, and so on, with padding.
     */
    FLOAT4;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
