package dev.lockstep.life.engine.dense.banded;

import dev.lockstep.life.engine.dense.gpu.GpuBoard;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Event;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Resources;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.MemorySegment;

/**
 * Carries windows to a {@link GpuBoard} and bands back, through a buffer and a stream for each direction, so that both
 * copies run while the board is stepped on a third. Only {@link #keepPace} and {@link #drain} wait.
 */
final class BandPipeline {
    private final Stream up;
    private final Stream work;
    private final Stream down;
    private final DeviceBuffer inbox;
    private final DeviceBuffer outbox;
    private final Event arrived;
    private final Event unpacked;
    private final Event packed;
    private final Event delivered;

    BandPipeline(Gpu gpu, long windowBytes, Resources owner) {
        up = owner.own(gpu.newStream());
        work = owner.own(gpu.newStream());
        down = owner.own(gpu.newStream());
        inbox = owner.own(gpu.allocate(windowBytes));
        outbox = owner.own(gpu.allocate(windowBytes));
        arrived = owner.own(gpu.newEvent());
        unpacked = owner.own(gpu.newEvent());
        packed = owner.own(gpu.newEvent());
        delivered = owner.own(gpu.newEvent());
    }

    /** The stream on which windows leave the host. */
    Stream up() {
        return up;
    }

    /** The stream that the board must use. */
    Stream work() {
        return work;
    }

    /** Sends a window to the card, once the one before it is unpacked. */
    void send(MemorySegment window) {
        up.await(unpacked);
        up.upload(window, inbox, 0);
        up.record(arrived);
    }

    /** Puts the window that was sent last on the board. */
    void unpack(GpuBoard board) {
        work.await(arrived);
        board.fromRows(inbox);
        work.record(unpacked);
    }

    /** Brings the board's rows from a byte offset on back to the host, but not before every window sent has left it. */
    void fetch(GpuBoard board, long offset, MemorySegment band) {
        work.await(delivered);
        board.toRows(outbox);
        work.record(packed);
        down.await(packed);
        down.await(arrived);
        down.download(outbox, offset, band);
        down.record(delivered);
    }

    /** Waits until the card has begun on the last window, so that little is queued when the caller wants to stop. */
    void keepPace() {
        unpacked.synchronize();
    }

    void drain() {
        up.synchronize();
        work.synchronize();
        down.synchronize();
    }
}
