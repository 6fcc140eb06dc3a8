package dev.lockstep.life.engine.hashlife.gpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.lockstep.life.cells.Branch;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Node;
import dev.lockstep.life.engine.hashlife.gpu.TreeTrace.Levels;
import dev.lockstep.life.engine.hashlife.gpu.TreeTrace.Span;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.host.HostMemory;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Copies a tree from a store to the host, level by level from the bottom up. It passes through the work area and allocates
 * nothing on the GPU, so a pattern that has filled the GPU's memory can still be saved.
 */
final class TreeDownload {
    /** How many leaves a thread converts at a time. */
    static final int LEAVES_PER_TASK = 1024;

    private static final int QUARTERS_BYTES = 4 * Integer.BYTES;

    private final GpuNodeStore store;
    private final Levels levels;
    private final Kernel saveWindows;
    private final Kernel saveBranches;

    TreeDownload(GpuNodeStore store, Levels levels) {
        this.store = store;
        this.levels = levels;
        KernelSource source = TreeUpload.source(store.sizes().planes());
        saveWindows = store.gpu().kernel(source, "save_windows");
        saveBranches = store.gpu().kernel(source, "save_branches");
    }

    Cells cells(GpuRoot root, Workers workers) {
        Node[] below = leaves(workers);
        for (int level = Leaf.LEVEL + 1; level <= root.level(); level++) {
            requireHeap(levels.at(level).count(), Branch.BYTES + QUARTERS_BYTES + Long.BYTES);
            int[] places = quarters(level);
            Node[] own = new Node[places.length / 4 + 1];
            own[0] = Node.EMPTY;
            for (int i = 0; i < places.length; i += 4) {
                own[i / 4 + 1] =
                        Branch.of(below[places[i]], below[places[i + 1]], below[places[i + 2]], below[places[i + 3]]);
            }
            below = own;
        }
        return new Cells(below[1], root.level(), root.x(), root.y());
    }

    /** The heap is checked piece by piece, because a leaf with few cells takes far less than the maximum. */
    private static void requireHeap(int nodes, long bytesEach) {
        HostMemory.requireHeap("the next part of a snapshot", nodes * bytesEach);
    }

    /** Returns the empty node, followed by the tree's distinct windows as leaves. */
    private Node[] leaves(Workers workers) {
        Span span = levels.at(Leaf.LEVEL);
        int bytes = TreeUpload.windowBytes(store.sizes());
        requireHeap(span.count(), Long.BYTES);
        Node[] leaves = new Node[span.count() + 1];
        leaves[0] = Node.EMPTY;
        inBatches(
                span,
                bytes,
                batch -> store.launch(
                        saveWindows,
                        (long) batch.count() * GpuNodeStore.LANES,
                        batch.first(),
                        batch.count(),
                        store.work().address()),
                (batch, words) -> {
                    requireHeap(batch.count(), (long) store.sizes().planes() * Leaf.BYTES_PER_PLANE);
                    workers.forEach(Math.ceilDiv(batch.count(), LEAVES_PER_TASK), (_, task) -> {
                        int end = Math.min(batch.count(), (task + 1) * LEAVES_PER_TASK);
                        for (int i = task * LEAVES_PER_TASK; i < end; i++) {
                            leaves[batch.first() - span.first() + i + 1] = Leaf.of(
                                    words.asSlice((long) i * bytes, bytes).toArray(JAVA_LONG));
                        }
                    });
                });
        return leaves;
    }

    /** Returns four quarters for each node of a level. Each is a place in the level below plus one, or 0 if it is empty. */
    int[] quarters(int level) {
        Span span = levels.at(level);
        int firstBelow = levels.at(level - 1).first();
        int[] places = new int[4 * span.count()];
        inBatches(
                span,
                QUARTERS_BYTES,
                batch -> store.launch(
                        saveBranches,
                        batch.count(),
                        batch.first(),
                        batch.count(),
                        store.work().address(),
                        firstBelow),
                (batch, words) -> MemorySegment.copy(
                        words, JAVA_INT, 0, places, 4 * (batch.first() - span.first()), 4 * batch.count()));
        return places;
    }

    /** For each batch of a span, has a kernel fill the work area, and hands a copy of that to a reader. */
    private void inBatches(Span span, int bytesEach, Consumer<Span> launch, BiConsumer<Span, MemorySegment> reader) {
        int max = (int) Math.min(
                span.count(), Math.min(TreeUpload.MAX_COPY_BYTES, store.work().bytes()) / bytesEach);
        try (var arena = Arena.ofShared()) {
            MemorySegment staging = arena.allocate((long) max * bytesEach, Long.BYTES);
            for (int done = 0; done < span.count(); done += max) {
                var batch = new Span(span.first() + done, Math.min(max, span.count() - done));
                launch.accept(batch);
                store.stream().download(store.work(), 0, staging.asSlice(0, (long) batch.count() * bytesEach));
                store.stream().synchronize();
                reader.accept(batch, staging);
            }
        }
    }
}
