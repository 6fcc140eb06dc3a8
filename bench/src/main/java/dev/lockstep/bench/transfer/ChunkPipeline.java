package dev.lockstep.bench.transfer;

import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Event;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Uploads host memory, runs a kernel on it and downloads it again, in chunks that go to several streams in turn. */
final class ChunkPipeline implements AutoCloseable {
    static final int CHUNKS = 16;

    private final ScrambleKernel scramble;
    private final Event event;
    private final List<Stream> streams = new ArrayList<>();

    ChunkPipeline(Gpu gpu, int streamCount) {
        this.scramble = new ScrambleKernel(gpu);
        this.event = gpu.newEvent();
        for (int i = 0; i < streamCount; i++) {
            streams.add(gpu.newStream());
        }
    }

    /**
     * Queues the round trip as if it were one step of {@code parent}, so that events on that stream can time it. One
     * event serves every wait, because a wait refers to the recording that was the latest when the wait was queued.
     */
    void run(Stream parent, MemorySegment host, DeviceBuffer buffer, int rounds) {
        long chunk = host.byteSize() / CHUNKS;
        parent.record(event);
        streams.forEach(stream -> stream.await(event));
        for (int i = 0; i < CHUNKS; i++) {
            Stream stream = streams.get(i % streams.size());
            long offset = i * chunk;
            stream.upload(host.asSlice(offset, chunk), buffer, offset);
            scramble.launch(stream, buffer.address() + offset, chunk, rounds);
            stream.download(buffer, offset, host.asSlice(offset, chunk));
        }
        for (Stream stream : streams) {
            stream.record(event);
            parent.await(event);
        }
    }

    @Override
    public void close() {
        streams.forEach(Stream::close);
        event.close();
    }
}
