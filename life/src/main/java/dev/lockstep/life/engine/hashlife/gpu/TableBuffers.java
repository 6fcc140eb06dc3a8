package dev.lockstep.life.engine.hashlife.gpu;

import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import dev.lockstep.runtime.cuda.Stream;

/** The GPU memory of one node table, at one capacity. It is allocated whole or not at all. */
final class TableBuffers implements AutoCloseable {
    final DeviceBuffer records;
    final DeviceBuffer index;
    final DeviceBuffer freeList;

    /** A word for each record. Leaves keep their marks here, and branches the queue of a trace. */
    final DeviceBuffer traceWords;

    private final GpuResources resources = new GpuResources();

    TableBuffers(Gpu gpu, Stream stream, long capacity, int recordBytes) {
        try {
            records = resources.own(gpu.allocate(capacity * recordBytes));
            index = resources.own(gpu.allocate(capacity * StoreSizes.SLOTS_PER_RECORD * Long.BYTES));
            freeList = resources.own(gpu.allocate(capacity * Integer.BYTES));
            traceWords = resources.own(gpu.allocate(capacity * Integer.BYTES));
            // Growth copies these two whole, which compute-sanitizer would report if parts had never been written.
            stream.clear(records);
            stream.clear(traceWords);
        } catch (RuntimeException | Error e) {
            resources.close();
            throw e;
        }
    }

    long slots() {
        return index.bytes() / Long.BYTES;
    }

    /** Copies the records of a smaller table, and frees that. The index and the free list then need a sweep. */
    void takeOver(TableBuffers smaller, Stream stream) {
        try (smaller) {
            stream.copy(smaller.records, records);
            stream.copy(smaller.traceWords, traceWords);
            stream.synchronize();
        }
    }

    @Override
    public void close() {
        resources.close();
    }
}
