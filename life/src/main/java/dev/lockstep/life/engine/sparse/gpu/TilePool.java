package dev.lockstep.life.engine.sparse.gpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import dev.lockstep.runtime.cuda.Stream;
import dev.lockstep.runtime.host.HostMemory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The GPU memory of a sparse universe: chunks of tiles, and the {@code Directory} of {@code tiles.cuh}. The pool grows
 * by adding a chunk, so no tile moves and all of the memory limit can be used. Each tile holds its own key, so the
 * directory can be thrown away and rebuilt.
 */
final class TilePool implements AutoCloseable {
    /** One allocation, which holds an array of tiles. */
    record Chunk(DeviceBuffer buffer, int tiles) {}

    /** The {@code Status} of {@code tiles.cuh}. */
    record Status(long abortedPass, int freeTiles, boolean outOfRange, List<Long> listed) {
        /** The length of the list of a pass, which must be the last one or the next. */
        long listedFor(long pass) {
            return listed.get((int) (pass % listed.size()));
        }
    }

    private static final int STATUS_BYTES = 32;

    /** Each slot has three fields and an entry in both lists. Each tile also has an entry in the list of free tiles. */
    private static final int DIRECTORY_BYTES_PER_TILE =
            TileShape.SLOTS_PER_TILE * (3 * Long.BYTES + 2 * Integer.BYTES) + Long.BYTES;

    /** Slots are numbered in 32 bits. */
    private static final int MAX_TILES = Integer.MAX_VALUE / TileShape.SLOTS_PER_TILE;

    /**
     * With at least this many tiles, the hash table has free slots even when the corners of a torus use their maximum.
     */
    static final int MIN_TILES = 16;

    private final Gpu gpu;
    private final Stream stream;
    private final TileShape shape;
    private final long limit;
    private final GpuResources resources = new GpuResources();
    private final List<Chunk> chunks = new ArrayList<>();
    private @Nullable DeviceBuffer directory;
    private int capacity;

    /** Makes a pool with no tiles yet. */
    TilePool(Gpu gpu, Stream stream, TileShape shape, long limit) {
        this.gpu = gpu;
        this.stream = stream;
        this.shape = shape;
        this.limit = limit;
    }

    /**
     * The GPU memory that this many tiles take, including an allowance for the driver. It saturates instead of
     * overflowing.
     */
    static long bytes(TileShape shape, double tiles) {
        return (long) (GpuResources.DRIVER_BYTES + tiles * (shape.bytes() + DIRECTORY_BYTES_PER_TILE));
    }

    long bytes() {
        return bytes(shape, capacity);
    }

    int capacity() {
        return capacity;
    }

    List<Chunk> chunks() {
        return chunks;
    }

    /** How many more tiles fit both the limit and the GPU's free memory. */
    int addableTiles() {
        long bytes = Math.min(limit - bytes(), gpu.freeMemory() - GpuResources.DRIVER_BYTES);
        return Math.clamp(bytes / (shape.bytes() + DIRECTORY_BYTES_PER_TILE), 0, MAX_TILES - capacity);
    }

    /** Checks that an empty pool can grow to hold the tiles of a job's first cells. */
    void requireRoom(double tiles) {
        double needed = Math.max(tiles, MIN_TILES);
        if (needed > addableTiles()) {
            long bytes = bytes(shape, needed);
            throw refusal((bytes == Long.MAX_VALUE ? "more than " : "") + HostMemory.describe(bytes), bytes);
        }
    }

    /** The exception to throw when the pool is full and cannot grow. */
    UnavailableException outOfMemory() {
        return refusal("more than " + HostMemory.describe(bytes()), bytes());
    }

    private UnavailableException refusal(String need, long bytes) {
        long free = gpu.freeMemory() + bytes() - GpuResources.DRIVER_BYTES;
        UnavailableException refusal = Gpu.lacksMemory("the pattern's tiles need " + need, bytes, free, limit);
        return refusal.restated(refusal.problem(), Remedy.USE_HASHLIFE_ENGINE);
    }

    /** Adds a chunk of free tiles. A sweep must follow, to rebuild the directory. */
    Chunk grow(int tiles) {
        closeDirectory();
        var chunk = new Chunk(resources.own(gpu.allocate((long) tiles * shape.bytes())), tiles);
        stream.clear(chunk.buffer);
        chunks.add(chunk);
        capacity += tiles;
        return chunk;
    }

    void clearDirectory() {
        stream.clear(directory());
    }

    long directoryAddress() {
        return directory().address();
    }

    private DeviceBuffer directory() {
        if (directory == null) {
            directory = gpu.allocate(STATUS_BYTES + (long) capacity * DIRECTORY_BYTES_PER_TILE);
        }
        return directory;
    }

    /** Waits for all queued work, and reads the status. */
    Status status() {
        try (var arena = Arena.ofConfined()) {
            MemorySegment host = arena.allocate(STATUS_BYTES, Long.BYTES);
            stream.download(directory(), 0, host);
            stream.synchronize();
            int[] ints = host.asSlice(Long.BYTES).toArray(JAVA_INT);
            return new Status(
                    host.get(JAVA_LONG, 0), ints[0], ints[1] != 0, List.of((long) ints[2], (long) ints[3], (long)
                            ints[4]));
        }
    }

    private void closeDirectory() {
        DeviceBuffer old = directory;
        directory = null;
        if (old != null) {
            old.close();
        }
    }

    @Override
    public void close() {
        try (resources) {
            closeDirectory();
        }
    }
}
