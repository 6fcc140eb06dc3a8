package dev.lockstep.life.kernel.gpu;

import dev.lockstep.life.cells.CellEdits;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.stream.LongStream;

/** Uploads the fields of a {@link CellEdits} to a GPU, runs a kernel on them, and downloads what it left there. */
public final class CellEditTransfer {
    private CellEditTransfer() {}

    /** Launches a thread for each cell. The kernel takes the list and its size after the other arguments. */
    public static void run(Gpu gpu, Stream stream, Kernel kernel, int threads, long[] fields, LongStream arguments) {
        int size = fields.length / CellEdits.FIELDS;
        try (var arena = Arena.ofConfined();
                DeviceBuffer list = gpu.allocate((long) Long.BYTES * fields.length)) {
            MemorySegment host = arena.allocateFrom(ValueLayout.JAVA_LONG, fields);
            stream.upload(host, list, 0);
            kernel.launch(
                    stream,
                    Math.ceilDiv(size, threads),
                    threads,
                    LongStream.concat(arguments, LongStream.of(list.address(), size))
                            .toArray());
            stream.download(list, 0, host);
            stream.synchronize();
            MemorySegment.ofArray(fields).copyFrom(host);
        }
    }
}
