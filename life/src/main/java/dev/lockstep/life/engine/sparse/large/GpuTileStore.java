package dev.lockstep.life.engine.sparse.large;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.lockstep.life.engine.Job;
import dev.lockstep.life.kernel.gpu.RangeShape;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import dev.lockstep.runtime.cuda.HostBuffer;
import dev.lockstep.runtime.cuda.Stream;
import dev.lockstep.runtime.host.HostMemory;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Keeps tiles in a GPU's memory, in chunks that are added as the pattern grows. {@link WindowBatch} steps them. */
final class GpuTileStore implements LargeTileStore {
    /** The host spends about a microsecond on each awake tile, so a GPU needs larger ones than the CPU. */
    private static final int MIN_WINDOW = 1024;

    private static final int CHUNK_BYTES = 16 << 20;

    private final Gpu gpu;
    private final long limit;
    private final int side;
    private final int copyBytes;
    private final int chunkSlots;
    private final GpuResources resources = new GpuResources();
    private final Stream stream;
    private final HostBuffer staging;
    private final WindowBatch batch;
    private final List<DeviceBuffer> chunks = new ArrayList<>();
    private final long[] lastRead;

    /** The memory that the tiles and the batch could have had, when the driver was last asked. */
    private long available;

    GpuTileStore(Gpu gpu, Job job, Optional<RangeShape> forced) {
        this.gpu = gpu;
        limit = job.budget().gpuMemory();
        side = LargeTileStore.sideFor(job.transition().range(), MIN_WINDOW);
        copyBytes = job.transition().planes() * side * side / Byte.SIZE;
        chunkSlots = Math.max(1, CHUNK_BYTES / (2 * copyBytes));
        lastRead = new long[copyBytes / Long.BYTES];
        try {
            stream = resources.own(gpu.newStream());
            staging = resources.own(gpu.allocateStaging(copyBytes));
            batch = resources.own(new WindowBatch(gpu, stream, job, side, forced));
        } catch (RuntimeException | Error e) {
            resources.close();
            throw e;
        }
    }

    @Override
    public int side() {
        return side;
    }

    @Override
    public void requireRoom(double tiles) {
        double bytes = Math.ceil(tiles / chunkSlots) * chunkBytes();
        long needed = (long) (bytes + batch.minBytes() + GpuResources.DRIVER_BYTES);
        // Asking the driver takes long, so its answer serves until a job seems not to fit.
        if (needed > Math.min(limit, available)) {
            available = gpu.freeMemory() + chunks.size() * chunkBytes() + batch.bytes();
            if (needed > Math.min(limit, available)) {
                throw Gpu.lacksMemory("the pattern needs " + HostMemory.describe(needed), needed, available, limit);
            }
        }
    }

    @Override
    public long bytes() {
        return chunks.size() * chunkBytes() + batch.bytes();
    }

    private long chunkBytes() {
        return 2L * copyBytes * chunkSlots;
    }

    @Override
    public void addSlot(int slot) {
        if (slot == chunks.size() * chunkSlots) {
            available = 0;
            requireRoom(slot + 1);
            if (bytes() + chunkBytes() + GpuResources.DRIVER_BYTES > Math.min(limit, available)) {
                batch.release();
            }
            chunks.add(resources.own(gpu.allocate(chunkBytes())));
            stream.clear(chunks.getLast());
        }
    }

    @Override
    public void write(int slot, long[] cells) {
        MemorySegment.copy(cells, 0, staging.segment(), JAVA_LONG, 0, cells.length);
        stream.upload(staging.segment(), chunks.get(slot / chunkSlots), offset(slot, 0));
        stream.synchronize();
    }

    @Override
    public long[] read(int slot, int copy) {
        stream.download(chunks.get(slot / chunkSlots), offset(slot, copy), staging.segment());
        stream.synchronize();
        MemorySegment.copy(staging.segment(), JAVA_LONG, 0, lastRead, 0, lastRead.length);
        return lastRead;
    }

    private long offset(int slot, int copy) {
        return (2L * (slot % chunkSlots) + copy) * copyBytes;
    }

    private long address(int slot, int copy) {
        return chunks.get(slot / chunkSlots).address() + offset(slot, copy);
    }

    @Override
    public void prepare(int phase) {
        batch.prepare(phase);
    }

    @Override
    public boolean step(List<Task> tasks, int copy, int phase, boolean odd, Monitor monitor) {
        long spare = limit - GpuResources.DRIVER_BYTES - chunks.size() * chunkBytes();
        int size = batch.reserve(tasks.size(), spare);
        // The windows of a batch are all as high as its highest.
        var sorted = new ArrayList<>(tasks);
        sorted.sort(Comparator.comparingInt(task -> task.area().height()));
        for (int first = 0; first < sorted.size(); first += size) {
            if (monitor.cancelled()) {
                return false;
            }
            batch.step(
                    sorted.subList(first, Math.min(sorted.size(), first + size)),
                    slot -> address(slot, copy),
                    slot -> address(slot, 1 - copy),
                    phase,
                    odd);
        }
        return true;
    }

    @Override
    public void close() {
        resources.close();
    }
}
