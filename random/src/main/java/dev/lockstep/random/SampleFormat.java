package dev.lockstep.random;

import java.util.Locale;

/** How a {@link SampleStream} writes its values. */
public enum SampleFormat {
    /** Four little-endian bytes for each word or float. Test suites such as TestU01 read this. */
    RAW,

    /** One number on each line. A word has no sign, and a float has the fewest digits that read back to the same bits. */
    TEXT;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
