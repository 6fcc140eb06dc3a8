package dev.lockstep.runtime.cuda;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.HostMemory;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;

/**
 * Allocates host memory that is quick to pin. It comes from Linux's C library, in huge pages where the system has them,
 * and several threads touch every page beforehand. The driver registers such memory seven times as fast as it allocates
 * pinned memory itself, which it does page by page on one thread.
 */
final class HostPages implements AutoCloseable {
    private static final int PAGE_BYTES = 4096;
    private static final int HUGE_PAGE_BYTES = 2 << 20;
    private static final int MADV_HUGEPAGE = 14;

    /** The number of bytes that a thread touches in one task. */
    static final long PIECE_BYTES = 32 << 20;

    private final NativeLibrary libc = NativeLibrary.load(Path.of("libc.so.6"));
    private final long address;

    HostPages(long bytes, Workers workers) {
        address = CudaDriver.result(slot -> libc.function("posix_memalign", 3).call(slot, HUGE_PAGE_BYTES, bytes));
        if (address == 0) {
            throw new UnavailableException("the system refused " + HostMemory.describe(bytes) + " of memory");
        }
        // The result is ignored, because small pages work too.
        libc.function("madvise", 3).call(address, bytes, MADV_HUGEPAGE);
        MemorySegment memory = NativeLibrary.memory(address, bytes);
        workers.forEach(Math.toIntExact(Math.ceilDiv(bytes, PIECE_BYTES)), (_, piece) -> {
            for (long at = piece * PIECE_BYTES; at < Math.min(bytes, (piece + 1) * PIECE_BYTES); at += PAGE_BYTES) {
                memory.set(JAVA_BYTE, at, (byte) 0);
            }
        });
    }

    static boolean available() {
        return "Linux".equals(System.getProperty("os.name"));
    }

    long address() {
        return address;
    }

    @Override
    public void close() {
        libc.function("free", 1).call(address);
    }
}
