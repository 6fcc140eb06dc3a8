package dev.lockstep.particles.format;

import dev.lockstep.particles.state.RunState;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Writes little-endian numbers to a stream through a buffer. Call {@link #flush} at the end. */
final class LittleEndianWriter {
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
    private final OutputStream out;

    LittleEndianWriter(OutputStream out) {
        this.out = out;
    }

    void putInt(int value) throws IOException {
        room(Integer.BYTES).putInt(value);
    }

    void putLong(long value) throws IOException {
        room(Long.BYTES).putLong(value);
    }

    void put(byte[] bytes) throws IOException {
        for (byte value : bytes) {
            room(1).put(value);
        }
    }

    private ByteBuffer room(int bytes) throws IOException {
        if (buffer.remaining() < bytes) {
            flush();
        }
        return buffer;
    }

    /** Writes {@code columns} consecutive columns, starting at {@code first}, interleaved particle by particle. */
    void putColumns(RunState state, int first, int columns) throws IOException {
        for (int slot = 0; slot < state.count(); slot++) {
            for (int column = first; column < first + columns; column++) {
                putLong(state.storage().word(column, slot));
            }
        }
    }

    void flush() throws IOException {
        out.write(buffer.array(), 0, buffer.position());
        buffer.clear();
    }
}
