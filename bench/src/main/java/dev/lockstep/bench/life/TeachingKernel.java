package dev.lockstep.bench.life;

import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;

/** A teaching kernel. Each steps a torus by one generation in a launch, and takes the same arguments. */
enum TeachingKernel {
    BYTES("byte per cell", "bytes.cu", Byte.SIZE, 1),
    TEXTURE("texture", "texture.cu", Byte.SIZE, 1),
    SHARED("shared memory", "shared.cu", Byte.SIZE, 1),
    BITS("bit-packed", "bits.cu", 1, 8);

    private static final int WARP = 32;

    private final String title;
    private final String file;
    private final int bitsPerCell;
    private final int rowsPerThread;

    TeachingKernel(String title, String file, int bitsPerCell, int rowsPerThread) {
        this.title = title;
        this.file = file;
        this.bitsPerCell = bitsPerCell;
        this.rowsPerThread = rowsPerThread;
    }

    String title() {
        return title;
    }

    int bitsPerCell() {
        return bitsPerCell;
    }

    KernelSource source() {
        return KernelSource.of(file, KernelSource.read(TeachingKernel.class.getResourceAsStream(file)))
                .with("ROWS", rowsPerThread);
    }

    /** Blocks are one warp wide, so that a warp reads along a row. {@code threads} is a multiple of 32. */
    Kernel.LaunchShape shape(int width, int height, int threads) {
        int columns = this == BITS ? width / Integer.SIZE : width;
        int warps = threads / WARP;
        return new Kernel.LaunchShape(
                Math.ceilDiv(columns, WARP), Math.ceilDiv(height, warps * rowsPerThread), WARP, warps);
    }
}
