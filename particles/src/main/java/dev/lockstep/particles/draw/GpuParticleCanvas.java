package dev.lockstep.particles.draw;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.lockstep.particles.Vec3;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.StorageMap;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Draws particles on a GPU with the kernels of {@code draw.cu}. Only the finished pixels are copied to the host. */
final class GpuParticleCanvas implements AutoCloseable {
    private static final int THREADS = 256;
    private static final int LANES = 32;
    private static final int SETTINGS_BYTES = 256;

    /**
     * The pixel capacity is rounded up to a multiple of this, so that a small change of size needs no new allocation.
     */
    private static final int CAPACITY_STEP = 1 << 20;

    /** The largest radius, in pixels, of a ball that a single thread draws. A larger ball gets a block. */
    private static final int MAX_THREAD_RADIUS = 16;

    // The maximum work per multiprocessor in one launch, which keeps a launch far below the display watchdog's limit.
    private static final int MULTIPROCESSOR_SPRITES = 1 << 20;
    private static final int MULTIPROCESSOR_BALLS = 1 << 16;
    private static final double MULTIPROCESSOR_PIXELS = 1 << 26;

    private final Gpu gpu;
    private final int multiprocessors;
    private final int capacity;
    private final Kernel rasterise;
    private final Kernel rasteriseLarge;
    private final Kernel resolvePixels;
    private final GpuResources resources = new GpuResources();
    private final DeviceBuffer settings;
    private final DeviceBuffer cells;
    private final DeviceBuffer pixels;

    /**
     * Pinned host memory. It first stages the settings and the large-ball count, and then receives the finished pixels.
     */
    private final MemorySegment pinned;

    private @Nullable DeviceBuffer large;

    GpuParticleCanvas(Gpu gpu, Stream stream, int size) {
        this.gpu = gpu;
        multiprocessors = gpu.multiprocessors();
        capacity = Math.ceilDiv(size, CAPACITY_STEP) * CAPACITY_STEP;
        gpu.requireMemory("a frame of this size", (Long.BYTES + 1L) * capacity, Long.MAX_VALUE);
        rasterise = gpu.kernel(source(), "rasterise");
        rasteriseLarge = gpu.kernel(source(), "rasteriseLarge");
        resolvePixels = gpu.kernel(source(), "resolvePixels");
        try {
            settings = allocate(SETTINGS_BYTES);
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
        return KernelSource.of("draw.cu", KernelSource.read(GpuParticleCanvas.class.getResourceAsStream("draw.cu")))
                .with("FIRST_INDEX", DrawSettings.FIRST_INDEX)
                .with("MAX_THREAD_RADIUS", MAX_THREAD_RADIUS)
                .with("HUES", DrawSettings.HUES)
                .with("LIGHT_LEVELS", DrawSettings.LIGHT_LEVELS)
                .with("WEIGHT", DrawSettings.WEIGHT)
                .with("WEIGHT_SHIFT", DrawSettings.WEIGHT_SHIFT);
    }

    boolean holds(Gpu other, int size) {
        return other.index() == gpu.index() && size <= capacity;
    }

    MemorySegment draw(DrawSettings wanted, Stream stream, DeviceBuffer particles, StorageMap storageMap, int count) {
        MemorySegment fields = pinned.asSlice(0, SETTINGS_BYTES);
        write(wanted, storageMap, fields.asByteBuffer().order(ByteOrder.nativeOrder()));
        stream.upload(fields, settings, 0);
        int perLaunch = multiprocessors * (wanted.solid() ? MULTIPROCESSOR_BALLS : MULTIPROCESSOR_SPRITES);
        for (long from = 0; from < count; from += perLaunch) {
            rasterise(wanted, stream, particles, from, Math.min(count, from + perLaunch));
        }
        int size = wanted.projection().pixels();
        resolvePixels.launch(
                stream, Math.ceilDiv(size, THREADS), THREADS, settings.address(), cells.address(), pixels.address());
        MemorySegment frame = pinned.asSlice(0, size);
        stream.download(pixels, 0, frame);
        stream.synchronize();
        return frame;
    }

    private void rasterise(DrawSettings wanted, Stream stream, DeviceBuffer particles, long from, long to) {
        DeviceBuffer list = wanted.maxPixelRadius() > MAX_THREAD_RADIUS ? emptyList(stream, to - from) : null;
        rasterise.launch(
                stream,
                (int) Math.ceilDiv(to - from, THREADS),
                THREADS,
                settings.address(),
                particles.address(),
                from,
                to,
                cells.address(),
                list == null ? 0 : list.address());
        if (list == null) {
            return;
        }
        stream.download(list, 0, pinned.asSlice(SETTINGS_BYTES, Integer.BYTES));
        stream.synchronize();
        int listed = pinned.get(JAVA_INT, SETTINGS_BYTES);
        double maxPixels =
                Math.min(wanted.projection().pixels(), 4.0 * wanted.maxPixelRadius() * wanted.maxPixelRadius());
        int perLaunch = (int) (multiprocessors * MULTIPROCESSOR_PIXELS / maxPixels);
        for (long first = 0; first < listed; first += perLaunch) {
            rasteriseLarge.launch(
                    stream,
                    new Kernel.LaunchShape((int) Math.min(perLaunch, listed - first), 1, LANES, THREADS / LANES),
                    settings.address(),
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
        stream.upload(pinned.asSlice(SETTINGS_BYTES, Integer.BYTES).fill((byte) 0), list, 0);
        return list;
    }

    /** Writes the settings in the layout of the struct {@code DrawSettings} in {@code draw.cu}. */
    private static void write(DrawSettings settings, StorageMap storageMap, ByteBuffer out) {
        out.putLong(storageMap.stride());
        for (int column = 0; column < ParticleColumns.MOTION; column++) {
            out.putLong(storageMap.offset(column, 0));
        }
        for (int column :
                new int[] {settings.hueMapping().column(), settings.hueMapping().divisorColumn()}) {
            out.putLong(column == ParticleColumns.ABSENT ? -1 : storageMap.offset(column, 0));
        }
        Projection projection = settings.projection();
        out.putDouble(projection.target().preciseX())
                .putDouble(projection.target().preciseY())
                .putDouble(projection.target().preciseZ());
        for (Vec3 vector : List.of(projection.right(), projection.up(), projection.forward())) {
            out.putFloat(vector.x()).putFloat(vector.y()).putFloat(vector.z());
        }
        out.putFloat(projection.distance()).putFloat(projection.focal()).putFloat(projection.near());
        out.putFloat(settings.radius()).putFloat(settings.maxPixelRadius());
        out.putFloat(settings.hueMapping().low()).putFloat(settings.hueMapping().scale());
        out.putInt(projection.width()).putInt(projection.height()).putInt(settings.solid() ? 1 : 0);
        out.asIntBuffer().put(settings.thresholds());
    }

    @Override
    public void close() {
        resources.close();
    }
}
