package dev.lockstep.life.format.write;

import dev.lockstep.life.format.PatternContent;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * Writes one pattern in one format. A writer's constructor throws if the pattern is too large for the format, or would
 * be read back as a different pattern.
 */
public sealed interface PatternWriter permits RleWriter, MacrocellWriter, PlaintextWriter, Life106Writer {
    /** Returns whether the pattern is too large, or too far from the origin, for Golly to read it from RLE. */
    static boolean needsMacrocell(PatternContent content) {
        return !RleWriter.suitsGolly(content);
    }

    /** Returns warnings about what the file will not keep. */
    List<String> losses();

    /** Returns the warnings for a file that is gzipped. */
    default List<String> lossesIfGzipped() {
        return losses();
    }

    /** Writes the file and flushes the stream. */
    void writeTo(OutputStream stream) throws IOException;
}
