package dev.lockstep.life.raster;

import dev.lockstep.life.Colouring;
import dev.lockstep.life.kernel.gpu.KernelSources;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.MemorySegment;
import java.util.stream.LongStream;

/**
 * The GPU side of a {@link Canvas}. An engine's kernel adds to the pixel counts that {@code canvas.cuh} describes, and
 * the kernel in {@code canvas.cu} turns them into palette indexes.
 */
public final class GpuCanvas implements AutoCloseable {
    private static final int THREADS = 256;

    /**
     * The capacity is a multiple of this many pixels, so that a small change of the view's size needs no new buffers.
     */
    private static final int CAPACITY_STEP = 1 << 20;

    private final Gpu gpu;
    private final Canvas canvas;
    private final int capacity;
    private final GpuResources resources = new GpuResources();
    private final Stream copies;
    private final DeviceBuffer counts;
    private final DeviceBuffer pixels;
    private final MemorySegment staging;
    private final Kernel finish;
    private boolean downloaded;

    GpuCanvas(Gpu gpu, Canvas canvas) {
        this.gpu = gpu;
        this.canvas = canvas;
        capacity = Math.ceilDiv(canvas.bytes(), CAPACITY_STEP) * CAPACITY_STEP;
        gpu.requireMemory("a frame of this size", (Long.BYTES + 1L) * capacity, Long.MAX_VALUE);
        try {
            copies = resources.own(gpu.newStream());
            counts = resources.own(gpu.allocate((long) Long.BYTES * capacity));
            pixels = resources.own(gpu.allocate(capacity));
            staging = resources.own(gpu.allocateStaging(capacity)).segment();
            finish = gpu.kernel(source(), "finish");
            copies.clear(counts);
            copies.clear(pixels);
            copies.synchronize();
        } catch (RuntimeException | Error e) {
            resources.close();
            throw e;
        }
    }

    static KernelSource source() {
        return KernelSources.of(GpuCanvas.class, "canvas.cu")
                .with("FULL", PaletteIndexes.FULL)
                .with("FIRST_STATE", PaletteIndexes.FIRST_STATE)
                .with("STATES", PaletteIndexes.STATES)
                .with("UNSHARED", PaletteIndexes.UNSHARED)
                .with("TRAIL", PaletteIndexes.TRAIL)
                .with("MAX_AGE", PaletteIndexes.MAX_AGE)
                .with("FIRST_TONE", PaletteIndexes.FIRST_TONE)
                .with("TONES", PaletteIndexes.TONES)
                .with("AGES_PER_TONE", PaletteIndexes.AGES_PER_TONE);
    }

    /** Adds {@code canvas.cuh} to the headers of an engine's kernel. */
    public static KernelSource withHeader(KernelSource source) {
        return source.withHeader("canvas.cuh", KernelSource.read(GpuCanvas.class.getResourceAsStream("canvas.cuh")));
    }

    boolean canServe(Gpu other, int bytes) {
        return other.index() == gpu.index() && bytes <= capacity;
    }

    /** Returns the arguments for a kernel's {@code CANVAS_PARAMETERS}. */
    public LongStream parameters(DrawingPass pass, PixelAxis columns, PixelAxis rows) {
        return LongStream.of(
                counts.address(),
                canvas.pitch(),
                columns.shift(),
                columns.first(),
                columns.offset(),
                columns.pixels(),
                rows.first(),
                rows.offset(),
                rows.pixels(),
                pass.counted().bits());
    }

    /** Ends a pass whose kernels are queued on a stream, and waits until it is done. */
    public void finish(DrawingPass pass, Stream stream) {
        finish(pass, stream, canvas.view().level());
    }

    /** Ends a pass whose counts were scaled down to those of pixels of a lower level, so that they fit 64 bits. */
    public void finish(DrawingPass pass, Stream stream, int countLevel) {
        finish.launch(
                stream,
                Math.ceilDiv(canvas.bytes(), THREADS),
                THREADS,
                counts.address(),
                pixels.address(),
                canvas.bytes(),
                countLevel,
                canvas.colouring() == Colouring.AGE ? 1 : 0,
                canvas.colouring() == Colouring.STATE ? canvas.states() : 0,
                canvas.ageIncrement(),
                canvas.liveStates().bits(),
                pass.marksTrails() ? 1 : 0);
        downloaded = false;
        stream.synchronize();
    }

    void upload(byte[] ages) {
        MemorySegment used = staging.asSlice(0, canvas.bytes()).copyFrom(MemorySegment.ofArray(ages));
        copies.upload(used, pixels, 0);
        copies.synchronize();
    }

    MemorySegment pixels() {
        MemorySegment used = staging.asSlice(0, canvas.bytes());
        if (!downloaded) {
            copies.download(pixels, 0, used);
            copies.synchronize();
            downloaded = true;
        }
        return used;
    }

    @Override
    public void close() {
        resources.close();
    }
}
