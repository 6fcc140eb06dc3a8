package dev.lockstep.life.format.write;

import dev.lockstep.life.format.PatternContent;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes one pattern in one format. A constructor throws if the pattern is too large for it, or would read back as another. */
public sealed interface PatternWriter permits RleWriter, MacrocellWriter, PlaintextWriter, Life106Writer {
    /** Whether the pattern is too large, or too far out, for Golly to read it from RLE. */
    static boolean needsMacrocell(PatternContent document) {
        return !RleWriter.suitsGolly(document);
    }

    /** Warnings about what the file will not keep. */
    List<String> losses();

    /** Writes the file and flushes the stream. */
    void writeTo(OutputStream stream) throws IOException;
}
