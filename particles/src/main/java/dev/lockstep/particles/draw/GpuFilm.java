package dev.lockstep.particles.draw;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.lockstep.particles.Vec3;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Placement;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Resources;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Draws particles on a GPU with the kernels of {@code draw.cu}. Only the finished pixels are copied to the host. */
final class GpuFilm implements AutoCloseable {
    private static final int THREADS = 256;
    private static final int LANES = 32;
    private static final int SHOT_BYTES = 256;

    /**
     * The pixel capacity is rounded up to a multiple of this, so that a small change of size needs no new allocation.
     */
    private static final int GRAIN = 1 << 20;

    /** The largest radius, in pixels, of a ball that a single thread draws. A larger ball gets a block. */
    private static final int LARGEST_ALONE = 16;

    // The maximum work per multiprocessor in one launch, which keeps a launch far below the display watchdog's limit.
    private static final int MULTIPROCESSOR_SPARKS = 1 << 20;
    private static final int MULTIPROCESSOR_BALLS = 1 << 16;
    private static final double MULTIPROCESSOR_PIXELS = 1 << 26;

    private final Gpu gpu;
    private final int multiprocessors;
    private final int capacity;
    private final Kernel expose;
    private final Kernel exposeLarge;
    private final Kernel develop;
    private final Resources resources = new Resources();
    private final DeviceBuffer shot;
    private final DeviceBuffer cells;
    private final DeviceBuffer pixels;

    /**
     * Pinned host memory. It first stages the settings and the large-ball count, and then receives the finished pixels.
     */
    private final MemorySegment pinned;

    private @Nullable DeviceBuffer large;

    GpuFilm(Gpu gpu, Stream stream, int size) {
        this.gpu = gpu;
        multiprocessors = gpu.multiprocessors();
        capacity = Math.ceilDiv(size, GRAIN) * GRAIN;
        gpu.requireMemory("a frame of this size", (Long.BYTES + 1L) * capacity, Long.MAX_VALUE);
        expose = gpu.kernel(source(), "expose");
        exposeLarge = gpu.kernel(source(), "exposeLarge");
        develop = gpu.kernel(source(), "develop");
        try {
            shot = allocate(SHOT_BYTES);
            cells = allocate((long) Long.BYTES * capacity);
            pixels = allocate(capacity);
            pinned = resources.own(gpu.allocateStaging(capacity)).segment();
            stream.clear(cells);
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    private DeviceBuffer allocate(long bytes) {
        return resources.own(gpu.allocate(bytes));
    }

    static KernelSource source() {
        return KernelSource.of("draw.cu", KernelSource.read(GpuFilm.class.getResourceAsStream("draw.cu")))
                .with("FIRST_INDEX", Shot.FIRST_INDEX)
                .with("LARGEST_ALONE", LARGEST_ALONE)
                .with("HUES", Shot.HUES)
                .with("LIGHTS", Shot.LIGHTS)
                .with("WEIGHT", Shot.WEIGHT)
                .with("WEIGHT_SHIFT", Shot.WEIGHT_SHIFT);
    }

    boolean holds(Gpu other, int size) {
        return other.index() == gpu.index() && size <= capacity;
    }

    MemorySegment draw(Shot wanted, Stream stream, DeviceBuffer particles, Placement placement, int count) {
        MemorySegment fields = pinned.asSlice(0, SHOT_BYTES);
        write(wanted, placement, fields.asByteBuffer().order(ByteOrder.nativeOrder()));
        stream.upload(fields, shot, 0);
        int share = multiprocessors * (wanted.solid() ? MULTIPROCESSOR_BALLS : MULTIPROCESSOR_SPARKS);
        for (long from = 0; from < count; from += share) {
            expose(wanted, stream, particles, from, Math.min(count, from + share));
        }
        int size = wanted.lens().pixels();
        develop.launch(stream, Math.ceilDiv(size, THREADS), THREADS, shot.address(), cells.address(), pixels.address());
        MemorySegment frame = pinned.asSlice(0, size);
        stream.download(pixels, 0, frame);
        stream.synchronize();
        return frame;
    }

    private void expose(Shot wanted, Stream stream, DeviceBuffer particles, long from, long to) {
        DeviceBuffer list = wanted.widest() > LARGEST_ALONE ? emptyList(stream, to - from) : null;
        expose.launch(
                stream,
                (int) Math.ceilDiv(to - from, THREADS),
                THREADS,
                shot.address(),
                particles.address(),
                from,
                to,
                cells.address(),
                list == null ? 0 : list.address());
        if (list == null) {
            return;
        }
        stream.download(list, 0, pinned.asSlice(SHOT_BYTES, Integer.BYTES));
        stream.synchronize();
        int listed = pinned.get(JAVA_INT, SHOT_BYTES);
        double mostPixels = Math.min(wanted.lens().pixels(), 4.0 * wanted.widest() * wanted.widest());
        int share = (int) (multiprocessors * MULTIPROCESSOR_PIXELS / mostPixels);
        for (long first = 0; first < listed; first += share) {
            exposeLarge.launch(
                    stream,
                    new Kernel.Shape((int) Math.min(share, listed - first), 1, LANES, THREADS / LANES),
                    shot.address(),
                    particles.address(),
                    list.address() + (1 + first) * Integer.BYTES,
                    cells.address());
        }
    }

    /** Returns an empty list for the slots of large balls, with room for the given number. */
    private DeviceBuffer emptyList(Stream stream, long balls) {
        DeviceBuffer list = large;
        if (list == null || list.bytes() < (1 + balls) * Integer.BYTES) {
            // Outgrown lists are freed only when the canvas is closed. Sizes double, so together they are no larger
            // than this one.
            list = allocate(2 * Long.highestOneBit(balls) * Integer.BYTES);
            large = list;
        }
        stream.upload(pinned.asSlice(SHOT_BYTES, Integer.BYTES).fill((byte) 0), list, 0);
        return list;
    }

    /** Writes the settings in the layout of the struct {@code DrawSettings} in {@code draw.cu}. */
    private static void write(Shot shot, Placement placement, ByteBuffer out) {
        out.putLong(placement.stride());
        for (int column = 0; column < Columns.MOTION; column++) {
            out.putLong(placement.offset(column, 0));
        }
        for (int column : new int[] {shot.tint().column(), shot.tint().whole()}) {
            out.putLong(column == Columns.ABSENT ? -1 : placement.offset(column, 0));
        }
        Lens lens = shot.lens();
        out.putDouble(lens.target().preciseX())
                .putDouble(lens.target().preciseY())
                .putDouble(lens.target().preciseZ());
        for (Vec3 vector : List.of(lens.right(), lens.up(), lens.forward())) {
            out.putFloat(vector.x()).putFloat(vector.y()).putFloat(vector.z());
        }
        out.putFloat(lens.distance()).putFloat(lens.focal()).putFloat(lens.near());
        out.putFloat(shot.radius()).putFloat(shot.widest());
        out.putFloat(shot.tint().low()).putFloat(shot.tint().scale());
        out.putInt(lens.width()).putInt(lens.height()).putInt(shot.solid() ? 1 : 0);
        out.asIntBuffer().put(shot.thresholds());
    }

    @Override
    public void close() {
        resources.close();
    }
}
