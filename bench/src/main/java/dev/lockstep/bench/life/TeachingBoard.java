package dev.lockstep.bench.life;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.lockstep.bench.measure.RandomData;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.Stream;
import dev.lockstep.runtime.cuda.Texture;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;

/** A torus on the GPU, in the layout of one {@link TeachingKernel}. It starts as a 50% soup. */
final class TeachingBoard implements AutoCloseable {
    private static final int LOW_BIT_OF_EACH_BYTE = 0x01010101;

    private final Stream stream;
    private final TeachingKernel technique;
    private final Kernel kernel;
    private final int width;
    private final int height;
    private final List<DeviceBuffer> buffers = new ArrayList<>();
    private final List<Texture> textures = new ArrayList<>();
    private int current;

    /** The width must be a multiple of 32, which both words and textures need. */
    TeachingBoard(Gpu gpu, Stream stream, TeachingKernel technique, int width, int height) {
        if (width % Integer.SIZE != 0) {
            throw new IllegalArgumentException("the teaching kernels need a width that is a multiple of 32");
        }
        this.stream = stream;
        this.technique = technique;
        this.kernel = gpu.kernel(technique.source(), "step");
        this.width = width;
        this.height = height;
        long bytes = (long) width * height * technique.bitsPerCell() / Byte.SIZE;
        gpu.requireMemory("the teaching board", 2 * bytes, Long.MAX_VALUE);
        for (int i = 0; i < 2; i++) {
            buffers.add(gpu.allocate(bytes));
            if (technique == TeachingKernel.TEXTURE) {
                textures.add(gpu.newTexture(buffers.get(i), width, height));
            }
        }
        if (technique == TeachingKernel.SHARED) {
            setRule(PlainLife.LIFE);
        }
        RandomData.fill(
                gpu, stream, cells(), technique == TeachingKernel.BITS ? RandomData.ALL_BITS : LOW_BIT_OF_EACH_BYTE);
    }

    /** Changes the rule of {@link TeachingKernel#SHARED}, given as {@link PlainLife} takes it. The others know only Life. */
    void setRule(int rule) {
        try (var arena = Arena.ofConfined()) {
            stream.setConstant(technique.source(), "rule", arena.allocateFrom(JAVA_INT, rule));
            stream.synchronize();
        }
    }

    DeviceBuffer cells() {
        return buffers.get(current);
    }

    /** Queues one generation, in blocks of the given number of threads. */
    void step(int threads) {
        long from = technique == TeachingKernel.TEXTURE ? textures.get(current).object() : cells().address();
        current = 1 - current;
        kernel.launch(stream, technique.shape(width, height, threads), cells().address(), from, width, height);
    }

    int residentBlocks(int threads) {
        return kernel.residentBlocks(threads);
    }

    @Override
    public void close() {
        stream.synchronize();
        textures.forEach(Texture::close);
        buffers.forEach(DeviceBuffer::close);
    }
}
