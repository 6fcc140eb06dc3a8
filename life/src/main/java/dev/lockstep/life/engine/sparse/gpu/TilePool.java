package dev.lockstep.life.engine.sparse.gpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Resources;
import dev.lockstep.runtime.cuda.Stream;
import dev.lockstep.runtime.host.HostMemory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The GPU memory of a sparse universe: blocks of tiles, and the {@code Directory} of {@code tiles.cuh}. It grows by
 * another block, so no tile moves and all of the cap can be used. Tiles carry their keys, so the directory can be
 * thrown away and made again.
 */
final class TilePool implements AutoCloseable {
    /** So many tiles, side by side. */
    record Block(DeviceBuffer buffer, int tiles) {}

    /** The {@code Status} of {@code tiles.cuh}. */
    record Status(long haltedAt, int freeTiles, boolean outOfRange, List<Long> listed) {
        /** The length of the list of the last pass or of the next. */
        long listedFor(long pass) {
            return listed.get((int) (pass % listed.size()));
        }
    }

    private static final int STATUS_BYTES = 32;

    /** For each slot its three fields and a place on both lists, and a place on the list of free tiles. */
    private static final int DIRECTORY_BYTES_FOR_A_TILE =
            TileShape.SLOTS_FOR_A_TILE * (3 * Long.BYTES + 2 * Integer.BYTES) + Long.BYTES;

    /** Slots are numbered in 32 bits. */
    private static final int MAX_TILES = Integer.MAX_VALUE / TileShape.SLOTS_FOR_A_TILE;

    /** Enough for the places around the corners of a torus to leave the table room. */
    static final int MIN_TILES = 16;

    private final Gpu gpu;
    private final Stream stream;
    private final TileShape shape;
    private final long cap;
    private final Resources resources = new Resources();
    private final List<Block> blocks = new ArrayList<>();
    private @Nullable DeviceBuffer directory;
    private int capacity;

    /** A pool with no tiles yet. */
    TilePool(Gpu gpu, Stream stream, TileShape shape, long cap) {
        this.gpu = gpu;
        this.stream = stream;
        this.shape = shape;
        this.cap = cap;
    }

    /** The GPU memory that so many tiles take, with the driver's share. It saturates. */
    static long bytes(TileShape shape, double tiles) {
        return (long) (Resources.DRIVER_BYTES + tiles * (shape.bytes() + DIRECTORY_BYTES_FOR_A_TILE));
    }

    long bytes() {
        return bytes(shape, capacity);
    }

    int capacity() {
        return capacity;
    }

    List<Block> blocks() {
        return blocks;
    }

    /** How many more tiles fit both the cap and the card. */
    int room() {
        long bytes = Math.min(cap - bytes(), gpu.freeMemory() - Resources.DRIVER_BYTES);
        return Math.clamp(bytes / (shape.bytes() + DIRECTORY_BYTES_FOR_A_TILE), 0, MAX_TILES - capacity);
    }

    /** Checks that an empty pool has room for a first state. */
    void requireRoom(double tiles) {
        double needed = Math.max(tiles, MIN_TILES);
        if (needed > room()) {
            long bytes = bytes(shape, needed);
            throw refusal((bytes == Long.MAX_VALUE ? "more than " : "") + HostMemory.describe(bytes), bytes);
        }
    }

    /** What to throw when the pool is full and has no {@link #room}. */
    UnavailableException outgrown() {
        return refusal("more than " + HostMemory.describe(bytes()), bytes());
    }

    private UnavailableException refusal(String need, long bytes) {
        long free = gpu.freeMemory() + bytes() - Resources.DRIVER_BYTES;
        UnavailableException refusal = Gpu.lacksMemory("the pattern's tiles need " + need, bytes, free, cap);
        return refusal.restated(refusal.problem(), Remedy.USE_HASHLIFE_ENGINE);
    }

    /** Adds a block of free tiles. A sweep must follow. */
    Block grow(int tiles) {
        closeDirectory();
        var block = new Block(resources.own(gpu.allocate((long) tiles * shape.bytes())), tiles);
        stream.clear(block.buffer);
        blocks.add(block);
        capacity += tiles;
        return block;
    }

    void clearDirectory() {
        stream.clear(directory());
    }

    long directoryAddress() {
        return directory().address();
    }

    private DeviceBuffer directory() {
        if (directory == null) {
            directory = gpu.allocate(STATUS_BYTES + (long) capacity * DIRECTORY_BYTES_FOR_A_TILE);
        }
        return directory;
    }

    /** Waits for all that is queued. */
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
