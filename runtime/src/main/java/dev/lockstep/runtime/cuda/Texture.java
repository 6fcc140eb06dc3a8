package dev.lockstep.runtime.cuda;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * A buffer seen as a 2D texture of bytes, for {@code tex2D<unsigned char>}. Coordinates run from 0 to 1 and wrap
 * around, and nothing is interpolated. The buffer must outlive the texture.
 */
public final class Texture implements AutoCloseable {
    // These describe CUDA_RESOURCE_DESC: its size, the offsets of the fields of its pitch2D member, and values for
    // them.
    private static final int RESOURCE_BYTES = 144;
    private static final int TYPE = 0;
    private static final int POINTER = 8;
    private static final int FORMAT = 16;
    private static final int CHANNELS = 20;
    private static final int WIDTH = 24;
    private static final int HEIGHT = 32;
    private static final int PITCH = 40;
    private static final int PITCH_2D = 3;
    private static final int UNSIGNED_INT8 = 1;

    // These describe CUDA_TEXTURE_DESC. Its fields that stay zero select wrapping and the nearest texel.
    private static final int SAMPLING_BYTES = 104;
    private static final int FLAGS = 16;
    private static final int READ_AS_INTEGER = 1;
    private static final int NORMALIZED_COORDINATES = 2;

    private final DriverHandle handle;

    Texture(Gpu gpu, DeviceBuffer buffer, int width, int height) {
        int alignment = gpu.texturePitchAlignment();
        if (width % alignment != 0) {
            throw new IllegalArgumentException("a texture's width must be a multiple of " + alignment);
        }
        try (var arena = Arena.ofConfined()) {
            MemorySegment resource = arena.allocate(RESOURCE_BYTES, Long.BYTES);
            resource.set(JAVA_INT, TYPE, PITCH_2D);
            resource.set(JAVA_LONG, POINTER, buffer.address(0, (long) width * height));
            resource.set(JAVA_INT, FORMAT, UNSIGNED_INT8);
            resource.set(JAVA_INT, CHANNELS, 1);
            resource.set(JAVA_LONG, WIDTH, width);
            resource.set(JAVA_LONG, HEIGHT, height);
            resource.set(JAVA_LONG, PITCH, width);
            MemorySegment sampling = arena.allocate(SAMPLING_BYTES, Long.BYTES);
            sampling.set(JAVA_INT, FLAGS, READ_AS_INTEGER | NORMALIZED_COORDINATES);
            long texture = CudaDriver.result(
                    slot -> gpu.call("cuTexObjectCreate", slot, resource.address(), sampling.address(), 0));
            this.handle = new DriverHandle(gpu, texture, "cuTexObjectDestroy");
        }
    }

    /** The {@code cudaTextureObject_t} that a kernel takes. */
    public long object() {
        return handle.value();
    }

    @Override
    public void close() {
        handle.release();
    }
}
