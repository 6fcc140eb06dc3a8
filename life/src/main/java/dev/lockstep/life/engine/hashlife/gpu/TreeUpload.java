package dev.lockstep.life.engine.hashlife.gpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.math.BigInteger.ONE;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Node;
import dev.lockstep.life.cells.NodeTable;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Copies a {@link Cells} tree into a store. The host lists the distinct nodes of each level, and the GPU adds them level by
 * level from the bottom up.
 */
final class TreeUpload {
    /** The maximum bytes of one copy to or from the GPU. */
    static final int MAX_COPY_BYTES = 16 << 20;

    private final Cells cells;

    /**
     * For each level above the windows, from the root down, the four quarters of each node. A quarter is its place in the
     * level below plus one, or 0 if it is empty.
     */
    private final List<int[]> quarters = new ArrayList<>();

    /** The tree's distinct {@link Leaf} nodes. On the GPU each is a window, made of four of the GPU's smaller leaves. */
    private final List<Node> windows;

    private final long nodes;

    TreeUpload(Cells cells) {
        this.cells = cells;
        List<Node> level = cells.root().isEmpty() ? List.of() : List.of(cells.root());
        var places = new NodeTable();
        long count = level.size();
        for (int height = cells.level() - Leaf.LEVEL; height > 0; height--) {
            level = listBelow(level, places);
            count += level.size();
        }
        windows = level;
        nodes = count;
    }

    static KernelSource source(int planes) {
        return HashLifeSources.of("transfer.cu", planes);
    }

    private List<Node> listBelow(List<Node> level, NodeTable places) {
        var below = new ArrayList<Node>();
        int[] own = new int[4 * level.size()];
        for (int i = 0; i < own.length; i++) {
            Node quarter = level.get(i / 4).quarter(i % 4);
            if (!quarter.isEmpty()) {
                if (places.get(quarter) == 0) {
                    below.add(quarter);
                    places.put(quarter, below.size());
                }
                own[i] = (int) places.get(quarter);
            }
        }
        quarters.add(own);
        return below;
    }

    /** How many distinct nodes the tree has. */
    long nodes() {
        return nodes;
    }

    /** Adds the tree to a store, which it enlarges as needed. */
    GpuRoot into(GpuNodeStore store, Workers workers) {
        BigInteger half = ONE.shiftLeft(cells.level() - 1);
        var empty = new GpuRoot(0, cells.level(), cells.x().add(half), cells.y().add(half));
        if (nodes == 0) {
            return empty;
        }
        try (DeviceBuffer loaded = store.allocateTemporary(nodes * Integer.BYTES);
                var arena = Arena.ofShared()) {
            long largest = Math.max((long) windows.size() * windowBytes(store.sizes()), nodes * 4 * Integer.BYTES);
            MemorySegment staging = arena.allocate(Math.min(MAX_COPY_BYTES, largest), Long.BYTES);
            loadWindows(store, staging, loaded.address(), workers);
            long below = loaded.address();
            long next = below + (long) windows.size() * Integer.BYTES;
            for (int[] level : quarters.reversed()) {
                loadBranches(store, level, staging, next, below);
                below = next;
                next += (long) level.length / 4 * Integer.BYTES;
            }
            int root = store.download(loaded, (nodes - 1) * Integer.BYTES, Integer.BYTES)
                    .get(JAVA_INT, 0);
            return empty.with(root, cells.level());
        }
    }

    /** The size of a {@code HostLeaf} of {@code transfer.cu}. */
    static int windowBytes(StoreSizes sizes) {
        return 4 * sizes.leafRecordBytes();
    }

    private void loadWindows(GpuNodeStore store, MemorySegment staging, long loaded, Workers workers) {
        int planes = store.sizes().planes();
        int bytes = windowBytes(store.sizes());
        Kernel kernel = store.gpu().kernel(source(planes), "load_windows");
        for (int first = 0, count; first < windows.size(); first += count) {
            count = batch(store, windows.size() - first, bytes, staging, 4);
            List<Node> batch = windows.subList(first, first + count);
            workers.forEach(Math.ceilDiv(count, TreeDownload.LEAVES_PER_TASK), (_, task) -> {
                int end = Math.min(batch.size(), (task + 1) * TreeDownload.LEAVES_PER_TASK);
                for (int i = task * TreeDownload.LEAVES_PER_TASK; i < end; i++) {
                    var leaf = (Leaf) batch.get(i);
                    for (int word = 0; word < planes * Leaf.SIDE; word++) {
                        long index = (long) i * planes * Leaf.SIDE + word;
                        staging.setAtIndex(JAVA_LONG, index, leaf.word(word / Leaf.SIDE, word % Leaf.SIDE));
                    }
                }
            });
            store.stream().upload(staging.asSlice(0, (long) count * bytes), store.work(), 0);
            long into = loaded + (long) first * Integer.BYTES;
            store.launch(kernel, (long) count * GpuNodeStore.LANES, store.work().address(), count, into);
            store.readStatus();
        }
    }

    private static void loadBranches(GpuNodeStore store, int[] level, MemorySegment staging, long loaded, long below) {
        int bytes = 4 * Integer.BYTES;
        Kernel kernel = store.gpu().kernel(source(store.sizes().planes()), "load_branches");
        for (int first = 0, count; first < level.length / 4; first += count) {
            count = batch(store, level.length / 4 - first, bytes, staging, 0);
            MemorySegment.copy(level, 4 * first, staging, JAVA_INT, 0, 4 * count);
            store.stream().upload(staging.asSlice(0, (long) count * bytes), store.work(), 0);
            store.launch(kernel, count, store.work().address(), count, loaded + (long) first * Integer.BYTES, below);
            store.readStatus();
        }
    }

    /**
     * Returns how many nodes to load at once, after making room for them. A batch is small beside the tables, because equal
     * nodes may turn out to need no room.
     */
    private static int batch(GpuNodeStore store, int left, int bytesEach, MemorySegment staging, int leavesEach) {
        StoreSizes sizes = store.sizes();
        long byBytes = Math.min(staging.byteSize(), store.work().bytes()) / bytesEach;
        int byRecords =
                Math.min(sizes.branches(), leavesEach == 0 ? Integer.MAX_VALUE : sizes.leaves() / leavesEach) / 16;
        int count = (int) Math.min(Math.min(left, byRecords), byBytes);
        if (!store.growFor(count, count * leavesEach)) {
            throw store.budget().exceeded();
        }
        return count;
    }
}
