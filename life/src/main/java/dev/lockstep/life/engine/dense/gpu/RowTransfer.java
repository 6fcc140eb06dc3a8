package dev.lockstep.life.engine.dense.gpu;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Node;
import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Event;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.HostBuffer;
import dev.lockstep.runtime.cuda.Resources;
import dev.lockstep.runtime.cuda.Stream;
import dev.lockstep.runtime.host.Workers;
import java.util.List;

/**
 * Carries {@link BitRows} between a tree on the host and a buffer on the card, on a stream of its own, so that the
 * stepping stream need not wait. Two host buffers take turns: the card copies one while the host works on the other.
 * It does one trip at a time.
 */
final class RowTransfer {
    private static final long LOAD_BYTES = 8 << 20;

    private record Slot(HostBuffer buffer, Event copied) {}

    private final BoardLayout layout;
    private final Workers workers;
    private final Stream stream;
    private final Event ready;
    private final List<Slot> slots;

    /** Whole rows of leaves. */
    private final int loadRows;

    RowTransfer(Gpu gpu, Resources owner, BoardLayout layout, Workers workers) {
        this.layout = layout;
        this.workers = workers;
        loadRows = loadRows(layout);
        long bytes = hostBytes(layout) / 2;
        slots = List.of(
                new Slot(owner.own(gpu.allocateStaging(bytes)), owner.own(gpu.newEvent())),
                new Slot(owner.own(gpu.allocateStaging(bytes)), owner.own(gpu.newEvent())));
        ready = owner.own(gpu.newEvent());
        stream = owner.own(gpu.newStream());
    }

    static long hostBytes(BoardLayout layout) {
        return 2 * BitRows.bytes(layout.width(), loadRows(layout), layout.planes());
    }

    private static int loadRows(BoardLayout layout) {
        long leafRows = Math.max(1, LOAD_BYTES / BitRows.bytes(layout.width(), Leaf.SIDE, layout.planes()));
        return (int) Math.min(layout.height(), leafRows * Leaf.SIDE);
    }

    /** Holds the next trip back until the work queued so far on another stream is done. */
    void waitFor(Stream other) {
        other.record(ready);
        stream.await(ready);
    }

    void upload(Cells cells, Topology grid, DeviceBuffer rows) {
        for (int load = 0; load < loads(); load++) {
            slot(load).copied.synchronize();
            BitRows part = part(load);
            part.memory().fill((byte) 0);
            part.paint(cells, grid.left(), (long) grid.top() + top(load));
            stream.upload(part.memory(), rows, offset(load));
            stream.record(slot(load).copied);
        }
        stream.synchronize();
    }

    /** The cells, with the board's top-left cell at (0, 0). */
    Cells download(DeviceBuffer rows) {
        Node[] leaves = BitRows.leafGrid(layout.width(), layout.height());
        try {
            request(rows, 0);
            for (int load = 0; load < loads(); load++) {
                if (load + 1 < loads()) {
                    request(rows, load + 1);
                }
                slot(load).copied.synchronize();
                part(load).cutIntoLeaves(leaves, top(load), workers);
            }
        } finally {
            stream.synchronize();
        }
        return Cells.ofLeaves(leaves, BitRows.words(layout.width()));
    }

    private void request(DeviceBuffer rows, int load) {
        stream.download(rows, offset(load), part(load).memory());
        stream.record(slot(load).copied);
    }

    private int loads() {
        return Math.ceilDiv(layout.height(), loadRows);
    }

    private Slot slot(int load) {
        return slots.get(load % 2);
    }

    private int top(int load) {
        return load * loadRows;
    }

    private long offset(int load) {
        return BitRows.bytes(layout.width(), top(load), layout.planes());
    }

    private BitRows part(int load) {
        int rows = Math.min(loadRows, layout.height() - top(load));
        return new BitRows(slot(load).buffer.segment(), layout.width(), rows, layout.planes());
    }
}
