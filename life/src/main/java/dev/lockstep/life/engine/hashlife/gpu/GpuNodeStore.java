package dev.lockstep.life.engine.hashlife.gpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * The nodes of one universe in a GPU's memory, laid out as {@code store.cuh} describes. It enlarges and sweeps the tables,
 * and launches the kernels that use them, all on one stream.
 */
final class GpuNodeStore implements AutoCloseable {
    static final int LANES = 32;

    /** The threads in a block of every kernel but the step's. */
    static final int THREADS = 256;

    /** The mark that makes a sweep keep every node. */
    private static final int KEEP_ALL = 0;

    private static final int FIRST_MARK = 2;

    private final Gpu gpu;
    private final MemoryBudget budget;
    private final GpuResources resources = new GpuResources();
    private final Stream stream;
    private final DeviceBuffer statusOnGpu;
    private final MemorySegment statusOnHost;
    private final MemorySegment zero = Arena.ofAuto().allocate(JAVA_INT);
    private final DeviceBuffer spareBranches;
    private final DeviceBuffer spareLeaves;
    private final Kernel sweepBranches;
    private final Kernel sweepLeaves;
    private StoreSizes sizes;
    private TableBuffers branches;
    private TableBuffers leaves;
    private DeviceBuffer work;
    private boolean workIsHeld;
    private StoreStatus status;
    private int nextMark = FIRST_MARK;

    /** Makes empty tables. Closing a buffer twice does nothing, so the tables that growth replaces stay in the group. */
    GpuNodeStore(Gpu gpu, MemoryBudget budget, StoreSizes first) {
        this.gpu = gpu;
        this.budget = budget;
        sizes = first;
        try {
            stream = resources.own(gpu.newStream());
            sweepBranches = gpu.kernel(collectSource(first.planes()), "sweep_branches");
            sweepLeaves = gpu.kernel(collectSource(first.planes()), "sweep_leaves");
            statusOnGpu = resources.own(gpu.allocate(StoreStatus.BYTES));
            statusOnHost = resources.own(gpu.allocateStaging(StoreStatus.BYTES)).segment();
            spareBranches = resources.own(gpu.allocate((long) budget.maxThreads() * Integer.BYTES));
            spareLeaves = resources.own(gpu.allocate((long) budget.maxThreads() / LANES * Integer.BYTES));
            branches = resources.own(new TableBuffers(gpu, stream, first.branches(), StoreSizes.BRANCH_RECORD_BYTES));
            leaves = resources.own(new TableBuffers(gpu, stream, first.leaves(), first.leafRecordBytes()));
            work = resources.own(gpu.allocate((long) first.workWords() * Integer.BYTES));
            stream.clear(work);
            stream.clear(statusOnGpu);
            sweepBranches(KEEP_ALL, 0);
            sweepLeaves(KEEP_ALL, 0);
            status = readStatus();
        } catch (RuntimeException | Error e) {
            resources.close();
            throw e;
        }
    }

    static KernelSource collectSource(int planes) {
        return HashLifeSources.of("collect.cu", planes);
    }

    Gpu gpu() {
        return gpu;
    }

    Stream stream() {
        return stream;
    }

    StoreSizes sizes() {
        return sizes;
    }

    MemoryBudget budget() {
        return budget;
    }

    /** The stack of a step. Between steps it carries nodes to and from the host, so asking for it ends {@link #holdWork}. */
    DeviceBuffer work() {
        workIsHeld = false;
        return work;
    }

    /** The status as {@link #readStatus} last saw it. */
    StoreStatus status() {
        return status;
    }

    /** Waits for the queued kernels, and returns the status that they left. */
    StoreStatus readStatus() {
        stream.download(statusOnGpu, 0, statusOnHost);
        stream.synchronize();
        status = StoreStatus.of(statusOnHost);
        return status;
    }

    /** Returns a kernel's {@code STORE_PARAMETERS}, followed by more arguments. */
    long[] arguments(long... more) {
        long[] own = {
            branches.records.address(),
            branches.index.address(),
            branches.slots(),
            branches.freeList.address(),
            leaves.records.address(),
            leaves.index.address(),
            leaves.slots(),
            leaves.freeList.address(),
            leaves.traceWords.address(),
            statusOnGpu.address(),
            spareBranches.address(),
            spareLeaves.address(),
            branches.traceWords.address()
        };
        long[] all = Arrays.copyOf(own, own.length + more.length);
        System.arraycopy(more, 0, all, own.length, more.length);
        return all;
    }

    /** Queues a kernel that loops over its items, with enough blocks for a number of threads if the GPU holds as many. */
    void launch(Kernel kernel, long threads, long... more) {
        int blocks = Math.clamp(Math.ceilDiv(threads, THREADS), 1, budget.maxThreads() / THREADS);
        kernel.launch(stream, blocks, THREADS, arguments(more));
    }

    void launchOneWarp(Kernel kernel, long... more) {
        kernel.launch(stream, 1, LANES, arguments(more));
    }

    /** Reads the quarters of one branch, in the order NW, NE, SW, SE. */
    int[] quarters(int branch) {
        return download(branches.records, (long) branch * StoreSizes.BRANCH_RECORD_BYTES, 4 * Integer.BYTES)
                .toArray(JAVA_INT);
    }

    /** Waits for the queued kernels, and copies a small part of a buffer. */
    MemorySegment download(DeviceBuffer from, long offset, long bytes) {
        try (var arena = Arena.ofConfined()) {
            MemorySegment host = arena.allocate(bytes, Long.BYTES);
            stream.download(from, offset, host);
            stream.synchronize();
            return MemorySegment.ofArray(new long[Math.toIntExact(Math.ceilDiv(bytes, Long.BYTES))])
                    .asSlice(0, bytes)
                    .copyFrom(host);
        }
    }

    /** Returns a mark that no node has yet. */
    int newMark() {
        int mark = nextMark;
        nextMark = mark == -1 ? FIRST_MARK : mark + 1;
        return mark;
    }

    /** Frees every node that lacks a mark. */
    void sweep(int mark) {
        sweepBranches(mark, sizes.branches());
        sweepLeaves(mark, sizes.leaves());
        readStatus();
    }

    private void sweepBranches(int mark, int written) {
        clear(branches.index, spareBranches, StoreStatus.TAKEN_BRANCHES, StoreStatus.FREE_BRANCHES);
        launch(sweepBranches, sizes.branches(), mark, written, sizes.branches());
    }

    private void sweepLeaves(int mark, int written) {
        clear(leaves.index, spareLeaves, StoreStatus.TAKEN_LEAVES, StoreStatus.FREE_LEAVES);
        launch(sweepLeaves, sizes.leaves(), mark, written, sizes.leaves());
    }

    private void clear(DeviceBuffer index, DeviceBuffer spares, int takenOffset, int freeOffset) {
        stream.clear(index);
        stream.clear(spares);
        stream.upload(zero, statusOnGpu, takenOffset);
        stream.upload(zero, statusOnGpu, freeOffset);
    }

    /** Whether the tables have this many free records beyond their reserves. */
    boolean hasRoomFor(int moreBranches, int moreLeaves) {
        return hasBranches(moreBranches) && hasLeaves(moreLeaves);
    }

    private boolean hasBranches(int more) {
        return status.branchesLeft() - sizes.branchReserve() >= more;
    }

    private boolean hasLeaves(int more) {
        return status.leavesLeft() - sizes.leafReserve() >= more;
    }

    /** Enlarges the tables as far as the budget allows, until they {@link #hasRoomFor} more. Returns whether they do. */
    boolean growFor(int moreBranches, int moreLeaves) {
        boolean grown = true;
        while (grown && !hasRoomFor(moreBranches, moreLeaves)) {
            long free = budget.freeBeside(sizes);
            grown = growTo(
                    hasBranches(moreBranches)
                            ? sizes.withMoreLeaves(sizes.branches() - status.branchesLeft(), budget.tableLimit(), free)
                            : sizes.withMoreBranches(sizes.leaves() - status.leavesLeft(), budget.tableLimit(), free));
        }
        return grown;
    }

    /** Replaces one of the tables. Returns false, with nothing changed, if it is no larger or cannot be allocated. */
    private boolean growTo(StoreSizes larger) {
        StoreSizes old = sizes;
        if (larger.equals(old)) {
            return false;
        }
        boolean ofBranches = larger.branches() > old.branches();
        var added = resources.own(new GpuResources());
        TableBuffers table;
        DeviceBuffer largerWork;
        try {
            table = added.own(
                    ofBranches
                            ? new TableBuffers(gpu, stream, larger.branches(), StoreSizes.BRANCH_RECORD_BYTES)
                            : new TableBuffers(gpu, stream, larger.leaves(), larger.leafRecordBytes()));
            largerWork = larger.workWords() == old.workWords()
                    ? work
                    : added.own(gpu.allocate((long) larger.workWords() * Integer.BYTES));
        } catch (UnavailableException anotherProgramTookTheMemory) {
            stream.synchronize();
            added.close();
            return false;
        }
        sizes = larger;
        if (larger.workWords() != old.workWords()) {
            try (DeviceBuffer smaller = work) {
                stream.clear(largerWork);
                stream.copy(smaller, largerWork);
                stream.synchronize();
            }
            work = largerWork;
        }
        table.takeOver(ofBranches ? branches : leaves, stream);
        if (ofBranches) {
            branches = table;
            sweepBranches(KEEP_ALL, old.branches());
        } else {
            leaves = table;
            sweepLeaves(KEEP_ALL, old.leaves());
        }
        readStatus();
        return true;
    }

    /** A buffer for one operation, which is freed afterwards if it was allocated for it. */
    record Borrowed(DeviceBuffer buffer, boolean allocated) implements AutoCloseable {
        @Override
        public void close() {
            if (allocated) {
                buffer.close();
            }
        }
    }

    /**
     * Lends the work area if it is large enough, which spares each frame of a viewer an allocation. While it holds a paused step,
     * it is lent only if there is no other memory.
     */
    Borrowed borrow(long bytes) {
        boolean spared = workIsHeld
                && bytes <= budget.freeBeside(sizes)
                && bytes + GpuResources.DRIVER_BYTES <= gpu.freeMemory();
        if (spared || bytes > work.bytes()) {
            return new Borrowed(allocateTemporary(bytes), true);
        }
        return new Borrowed(work(), false);
    }

    /** Asks that the work area be left as it is. */
    void holdWork() {
        workIsHeld = true;
    }

    /** Ends {@link #holdWork}, and returns whether the work area is still as it was. */
    boolean releaseWork() {
        boolean intact = workIsHeld;
        workIsHeld = false;
        return intact;
    }

    /** Allocates a buffer for the length of one operation, within the budget. */
    DeviceBuffer allocateTemporary(long bytes) {
        gpu.requireMemory("a list of the pattern's nodes", bytes, Long.MAX_VALUE);
        if (bytes > budget.freeBeside(sizes)) {
            throw budget.exceeded();
        }
        return gpu.allocate(Math.max(1, bytes));
    }

    @Override
    public void close() {
        resources.close();
    }
}
