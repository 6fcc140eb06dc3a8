package dev.lockstep.life.format.read;

import dev.lockstep.io.TextInput;
import dev.lockstep.life.format.FormatLimits;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;

/**
 * Stops a reader whose pattern will not fit the Java heap. Otherwise the garbage collector could thrash for minutes
 * before Java gave up.
 */
final class HeapCheck {
    private HeapCheck() {}

    static void require(long bytes, TextInput input) {
        if (bytes > FormatLimits.MAX_HEAP_BYTES) {
            throw new UnavailableException(
                    input.name() + ":" + input.line() + ": the pattern needs more than "
                            + (FormatLimits.MAX_HEAP_BYTES >> 20) + " MiB, which is all that the Java heap can spare",
                    Remedy.RAISE_JAVA_HEAP);
        }
    }
}
