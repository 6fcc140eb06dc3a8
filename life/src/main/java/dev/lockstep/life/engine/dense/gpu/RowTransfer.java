package dev.lockstep.life.engine.dense.gpu;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Node;
import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Event;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import dev.lockstep.runtime.cuda.HostBuffer;
import dev.lockstep.runtime.cuda.Stream;
import dev.lockstep.runtime.host.Workers;
import java.util.List;

/**
 * Copies cells between a quadtree on the host and {@link BitRows} in a GPU buffer, a chunk of rows at a time. It has a
 * stream of its own, so that stepping need not wait. Two host buffers take turns: the GPU copies one while the host
 * works on the other. Only one transfer may run at a time.
 */
final class RowTransfer {
    private static final long CHUNK_BYTES = 8 << 20;

    private record StagingBuffer(HostBuffer buffer, Event copied) {}

    private final BoardLayout layout;
    private final Workers workers;
    private final Stream stream;
    private final Event ready;
    private final List<StagingBuffer> stagingBuffers;

    /** The rows in a chunk, which is a whole number of rows of quadtree leaves. */
    private final int chunkRows;

    RowTransfer(Gpu gpu, GpuResources owner, BoardLayout layout, Workers workers) {
        this.layout = layout;
        this.workers = workers;
        chunkRows = chunkRows(layout);
        long bytes = hostBytes(layout) / 2;
        stagingBuffers = List.of(
                new StagingBuffer(owner.own(gpu.allocateStaging(bytes)), owner.own(gpu.newEvent())),
                new StagingBuffer(owner.own(gpu.allocateStaging(bytes)), owner.own(gpu.newEvent())));
        ready = owner.own(gpu.newEvent());
        stream = owner.own(gpu.newStream());
    }

    static long hostBytes(BoardLayout layout) {
        return 2 * BitRows.bytes(layout.width(), chunkRows(layout), layout.planes());
    }

    private static int chunkRows(BoardLayout layout) {
        long leafRows = Math.max(1, CHUNK_BYTES / BitRows.bytes(layout.width(), Leaf.SIDE, layout.planes()));
        return (int) Math.min(layout.height(), leafRows * Leaf.SIDE);
    }

    /** Makes the next transfer wait until the work that is queued so far on another stream is done. */
    void waitFor(Stream other) {
        other.record(ready);
        stream.await(ready);
    }

    void upload(Cells cells, Topology grid, DeviceBuffer rows) {
        for (int chunk = 0; chunk < chunks(); chunk++) {
            staging(chunk).copied.synchronize();
            BitRows part = part(chunk);
            part.memory().fill((byte) 0);
            part.paint(cells, grid.left(), (long) grid.top() + top(chunk));
            stream.upload(part.memory(), rows, offset(chunk));
            stream.record(staging(chunk).copied);
        }
        stream.synchronize();
    }

    /** Downloads the cells. In the result, the board's top-left cell is at (0, 0). */
    Cells download(DeviceBuffer rows) {
        Node[] leaves = BitRows.leafGrid(layout.width(), layout.height());
        try {
            request(rows, 0);
            for (int chunk = 0; chunk < chunks(); chunk++) {
                if (chunk + 1 < chunks()) {
                    request(rows, chunk + 1);
                }
                staging(chunk).copied.synchronize();
                part(chunk).cutIntoLeaves(leaves, top(chunk), workers);
            }
        } finally {
            stream.synchronize();
        }
        return Cells.ofLeaves(leaves, BitRows.words(layout.width()));
    }

    private void request(DeviceBuffer rows, int chunk) {
        stream.download(rows, offset(chunk), part(chunk).memory());
        stream.record(staging(chunk).copied);
    }

    private int chunks() {
        return Math.ceilDiv(layout.height(), chunkRows);
    }

    private StagingBuffer staging(int chunk) {
        return stagingBuffers.get(chunk % 2);
    }

    private int top(int chunk) {
        return chunk * chunkRows;
    }

    private long offset(int chunk) {
        return BitRows.bytes(layout.width(), top(chunk), layout.planes());
    }

    private BitRows part(int chunk) {
        int rows = Math.min(chunkRows, layout.height() - top(chunk));
        return new BitRows(staging(chunk).buffer.segment(), layout.width(), rows, layout.planes());
    }
}
