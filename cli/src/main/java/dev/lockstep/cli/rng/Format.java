package dev.lockstep.cli.rng;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.lockstep.runtime.host.Workers;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The choices of {@code --format}. */
enum Format {
    RAW,
    TEXT;

    /** Printing a number takes a hundred times as long as drawing it, so threads share that work in such pieces. */
    private static final int PIECE = 4096;

    /** The bytes of the values, in pieces to be written in order. */
    List<byte[]> encode(Kind kind, int[] values, Workers workers) {
        if (this == RAW) {
            ByteBuffer bytes = ByteBuffer.allocate(values.length * Integer.BYTES);
            bytes.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(values);
            return List.of(bytes.array());
        }
        byte[][] pieces = new byte[Math.ceilDiv(values.length, PIECE)][];
        workers.forEach(pieces.length, (_, piece) -> {
            var lines = new StringBuilder();
            for (int i = piece * PIECE; i < Math.min(values.length, (piece + 1) * PIECE); i++) {
                lines.append(kind.value(values[i])).append('\n');
            }
            pieces[piece] = lines.toString().getBytes(US_ASCII);
        });
        return Arrays.asList(pieces);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
