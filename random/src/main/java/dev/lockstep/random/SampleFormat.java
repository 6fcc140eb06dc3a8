package dev.lockstep.random;

import java.util.Locale;

/** How a {@link SampleStream} writes its values. */
public enum SampleFormat {
    /** Little-endian bytes: four for each word or float, and eight for each double or long. Test suites such as TestU01 read this. */
    RAW,

    /** One number on each line. A word has no sign, and a float or double has the fewest digits that read back to the same bits. */
    TEXT;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
