package dev.lockstep.life.engine.sparse.gpu;

import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.kernel.gpu.KernelSources;
import dev.lockstep.runtime.cuda.KernelSource;

/**
 * The host's side of the {@code Tile} of {@code tiles.cuh}.
 *
 * @param level the base-2 logarithm of its side: a leaf's, or one more
 */
record TileShape(int level, int planes) {
    /** How far around a tile a pass looks. */
    static final int HALO = 16;

    static final int SLOTS_FOR_A_TILE = 16;

    /** The key, and padding. */
    private static final int TAIL_BYTES = 32;

    /** A larger tile loses less work to its halo, but with more than two planes it does not fit in registers. */
    static TileShape choose(int planes) {
        return new TileShape(planes <= 2 ? Leaf.LEVEL + 1 : Leaf.LEVEL, planes);
    }

    /** A source file of this package, with its headers. */
    KernelSource source(String file, int threads) {
        return KernelSources.of(TileShape.class, file, "tiles.cuh", "place.cuh")
                .with("SIDE", side())
                .with("PLANES", planes)
                .with("HALO", HALO)
                .with("SLOTS_FOR_A_TILE", SLOTS_FOR_A_TILE)
                .with("THREADS", threads);
    }

    int side() {
        return 1 << level;
    }

    /** The size of one of its two copies of the cells. */
    int copyBytes() {
        return planes * side() * side() / Byte.SIZE;
    }

    int keyOffset() {
        return 2 * copyBytes();
    }

    int bytes() {
        return keyOffset() + TAIL_BYTES;
    }

    /** Where the 64 cells from (x, y) on lie in a copy. */
    int offset(int plane, int x, int y) {
        return ((plane * side() + y) * side() + x) / Byte.SIZE;
    }
}
