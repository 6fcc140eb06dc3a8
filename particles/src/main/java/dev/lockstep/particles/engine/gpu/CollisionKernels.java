package dev.lockstep.particles.engine.gpu;

import dev.lockstep.particles.physics.CellGrid;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.StorageMap;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.util.function.LongFunction;

/**
 * Launches the collision kernels of grid.cuh, contacts.cuh and impacts.cuh. The caller supplies the allocator for its
 * buffers, and frees them.
 */
final class CollisionKernels {
    private static final int THREADS = SceneKernelSource.THREADS;
    private static final int BUCKETS_PER_THREAD = 4;
    private static final int SORTED_BALL_BYTES = 32;

    private final Kernel countBuckets;
    private final Kernel scanBuckets;
    private final Kernel fillBuckets;
    private final Kernel applyContacts;
    private final Kernel findMaxSpeed;
    private final Kernel selectSearchers;
    private final Kernel proposeImpacts;
    private final Kernel resolveImpacts;
    private final Stream stream;
    private final int scanBlocks;
    private final int maxBlocks;
    private final long words;
    private final long pitch;
    private final long status;
    private final DeviceBuffer starts;
    private final DeviceBuffer scanState;
    private final long sorted;

    /**
     * Holds the sorted velocities for contacts. Impacts reuse the same memory for their proposals and searching flags.
     */
    private final long scratch;

    private final long searching;

    /** The engine's stream, its particles on the GPU, and the status buffer to which the kernels report. */
    record EngineBuffers(Stream stream, DeviceBuffer particles, StorageMap storageMap, DeviceBuffer status) {}

    CollisionKernels(
            Gpu gpu,
            KernelSource source,
            CellGrid grid,
            EngineBuffers buffers,
            LaunchLimit limit,
            LongFunction<DeviceBuffer> allocate) {
        countBuckets = gpu.kernel(source, "countBuckets");
        scanBuckets = gpu.kernel(source, "scanBuckets");
        fillBuckets = gpu.kernel(source, "fillBuckets");
        applyContacts = gpu.kernel(source, "applyContacts");
        findMaxSpeed = gpu.kernel(source, "findMaxSpeed");
        selectSearchers = gpu.kernel(source, "selectSearchers");
        proposeImpacts = gpu.kernel(source, "proposeImpacts");
        resolveImpacts = gpu.kernel(source, "resolveImpacts");
        stream = buffers.stream();
        scanBlocks = grid.buckets() / (THREADS * BUCKETS_PER_THREAD);
        maxBlocks = limit.collidingBlocks(THREADS);
        words = buffers.particles().address();
        pitch = buffers.storageMap().pitch();
        status = buffers.status().address();
        long capacity = buffers.storageMap().capacity();
        starts = allocate.apply((grid.buckets() + 1L) * Integer.BYTES);
        scanState = allocate.apply(GpuParticleEngine.scanStateBytes(scanBlocks));
        sorted = allocate.apply(capacity * SORTED_BALL_BYTES).address();
        scratch = allocate.apply(capacity * ParticleColumns.AXES * Double.BYTES).address();
        searching = scratch + capacity * Long.BYTES;
        // The driver allocates a kernel's stack memory at its first launch, so an empty launch shows now whether there
        // is room.
        applyContacts.launch(stream, 1, THREADS, words, pitch, 0, starts.address(), sorted, scratch, 0, status, 0);
        stream.synchronize();
    }

    /** Applies the contact forces of one step. */
    void launchContacts(int count, int step) {
        sort(count, false);
        inLaunches(
                count,
                (blocks, first) -> applyContacts.launch(
                        stream,
                        blocks,
                        THREADS,
                        words,
                        pitch,
                        count,
                        starts.address(),
                        sorted,
                        scratch,
                        step,
                        status,
                        first));
    }

    /** Raises the status's total to the maximum speed key. */
    void launchMaxSpeed(int count, boolean relative) {
        findMaxSpeed.launch(
                stream,
                Math.min(blocks(count), GpuParticleEngine.REDUCING_BLOCKS),
                THREADS,
                words,
                pitch,
                count,
                relative ? 1 : 0,
                status);
    }

    /** Resolves one round of impacts, and sets the status's total to 1 if there were any. */
    void launchImpactRound(int count, boolean first, boolean relative, double seconds) {
        if (first) {
            sort(count, true);
        }
        selectSearchers.launch(
                stream,
                blocks(count),
                THREADS,
                words,
                pitch,
                count,
                first ? 1 : 0,
                relative ? 1 : 0,
                scratch,
                searching);
        long time = Double.doubleToRawLongBits(seconds);
        inLaunches(
                count,
                (blocks, from) -> proposeImpacts.launch(
                        stream,
                        blocks,
                        THREADS,
                        words,
                        pitch,
                        count,
                        starts.address(),
                        sorted,
                        scratch,
                        searching,
                        time,
                        from));
        resolveImpacts.launch(stream, blocks(count), THREADS, words, pitch, count, scratch, status);
    }

    private void sort(int count, boolean forImpacts) {
        int wide = forImpacts ? 1 : 0;
        stream.clear(starts);
        stream.clear(scanState);
        countBuckets.launch(stream, blocks(count), THREADS, words, pitch, count, starts.address(), wide);
        scanBuckets.launch(stream, scanBlocks, THREADS, starts.address(), scanState.address());
        fillBuckets.launch(
                stream, blocks(count), THREADS, words, pitch, count, starts.address(), wide, sorted, scratch);
    }

    private interface Launch {
        void queue(int blocks, long firstIndex);
    }

    /** Splits a neighbour search into launches that are short enough for a display watchdog. */
    private void inLaunches(int count, Launch launch) {
        for (long first = 0; first < blocks(count); first += maxBlocks) {
            launch.queue((int) Math.min(maxBlocks, blocks(count) - first), first * THREADS);
        }
    }

    private static int blocks(int count) {
        return Math.ceilDiv(count, THREADS);
    }
}
