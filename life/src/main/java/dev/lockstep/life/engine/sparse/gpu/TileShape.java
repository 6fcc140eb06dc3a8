package dev.lockstep.life.engine.sparse.gpu;

import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.kernel.gpu.KernelSources;
import dev.lockstep.runtime.cuda.KernelSource;

/**
 * The sizes and offsets of the {@code Tile} struct of {@code tiles.cuh}.
 *
 * @param level the base-2 logarithm of a tile's side, which is the level of a quadtree leaf or one more
 */
record TileShape(int level, int planes) {
    /** The width of the halo, which is how far around a tile a pass reads. */
    static final int HALO = 16;

    static final int SLOTS_PER_TILE = 16;

    /** The size of the key and the padding that follow the cells. */
    private static final int TAIL_BYTES = 32;

    /** A larger tile loses less work to its halo, but with more than two planes it does not fit in registers. */
    static TileShape choose(int planes) {
        return new TileShape(planes <= 2 ? Leaf.LEVEL + 1 : Leaf.LEVEL, planes);
    }

    /** Loads a CUDA source file of this package, together with its headers. */
    KernelSource source(String file, int threads) {
        return KernelSources.of(TileShape.class, file, "tiles.cuh", "position.cuh")
                .with("SIDE", side())
                .with("PLANES", planes)
                .with("HALO", HALO)
                .with("SLOTS_PER_TILE", SLOTS_PER_TILE)
                .with("THREADS", threads);
    }

    int side() {
        return 1 << level;
    }

    /** The size of one of a tile's two copies of its cells. */
    int copyBytes() {
        return planes * side() * side() / Byte.SIZE;
    }

    int keyOffset() {
        return 2 * copyBytes();
    }

    int bytes() {
        return keyOffset() + TAIL_BYTES;
    }

    /** The byte offset, within a copy, of the 64 cells from (x, y) rightwards. */
    int offset(int plane, int x, int y) {
        return ((plane * side() + y) * side() + x) / Byte.SIZE;
    }
}
