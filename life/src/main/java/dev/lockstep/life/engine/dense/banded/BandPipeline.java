package dev.lockstep.life.engine.dense.banded;

import dev.lockstep.life.engine.dense.gpu.GpuBoard;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Event;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.MemorySegment;

/**
 * Copies windows from the host to a {@link GpuBoard}, and bands back. Each direction has its own buffer and stream, so
 * that both copies run while the board is stepped on a third stream. Only {@link #awaitUnpacked} and {@link #drain}
 * block.
 */
final class BandPipeline {
    private final Stream uploadStream;
    private final Stream stepStream;
    private final Stream downloadStream;
    private final DeviceBuffer uploadBuffer;
    private final DeviceBuffer downloadBuffer;
    private final Event uploaded;
    private final Event unpacked;
    private final Event packed;
    private final Event downloaded;

    BandPipeline(Gpu gpu, long windowBytes, GpuResources owner) {
        uploadStream = owner.own(gpu.newStream());
        stepStream = owner.own(gpu.newStream());
        downloadStream = owner.own(gpu.newStream());
        uploadBuffer = owner.own(gpu.allocate(windowBytes));
        downloadBuffer = owner.own(gpu.allocate(windowBytes));
        uploaded = owner.own(gpu.newEvent());
        unpacked = owner.own(gpu.newEvent());
        packed = owner.own(gpu.newEvent());
        downloaded = owner.own(gpu.newEvent());
    }

    /** The stream on which windows are uploaded. */
    Stream uploadStream() {
        return uploadStream;
    }

    /** The stream that the board must use. */
    Stream stepStream() {
        return stepStream;
    }

    /** Queues the upload of a window. It starts once the previous window has been unpacked from the buffer. */
    void send(MemorySegment window) {
        uploadStream.await(unpacked);
        uploadStream.upload(window, uploadBuffer, 0);
        uploadStream.record(uploaded);
    }

    /** Queues the unpacking of the last window that was sent onto the board. */
    void unpack(GpuBoard board) {
        stepStream.await(uploaded);
        board.fromRows(uploadBuffer);
        stepStream.record(unpacked);
    }

    /**
     * Queues the download of the board's rows from a byte offset on. It overwrites host memory, so it starts only after
     * every window that was sent has been uploaded.
     */
    void fetch(GpuBoard board, long offset, MemorySegment band) {
        stepStream.await(downloaded);
        board.toRows(downloadBuffer);
        stepStream.record(packed);
        downloadStream.await(packed);
        downloadStream.await(uploaded);
        downloadStream.download(downloadBuffer, offset, band);
        downloadStream.record(downloaded);
    }

    /**
     * Waits until the GPU has begun on the last window, so that little work is queued when the caller wants to stop.
     */
    void awaitUnpacked() {
        unpacked.synchronize();
    }

    void drain() {
        uploadStream.synchronize();
        stepStream.synchronize();
        downloadStream.synchronize();
    }
}
