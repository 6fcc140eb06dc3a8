package dev.lockstep.life.engine.dense.gpu;

import dev.lockstep.life.rule.Topology;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides when a board is stepped in register tiles, and tracks whether its cells are now in their layout. */
final class RegisterTiles {
    /** Copying the board to the tiles' layout and back is repaid after this many generations, and more on a large board. */
    private static final int MIN_GENERATIONS = 64;

    private static final int WORDS_PER_FURTHER_GENERATION = 1 << 14;

    /** The tiles' layout may be larger than the board's own by this share of it, plus {@link #GROWTH_BYTES}. */
    private static final double GROWTH = 1.0 / 12;

    private static final int GROWTH_BYTES = 1 << 20;

    private final Supplier<RegisterTileKernels> compiler;
    private final long minGenerations;
    private @Nullable RegisterTileKernels kernels;
    private boolean holdCells;

    /** If the tiling was forced, it is used for every generation. */
    RegisterTiles(BoardLayout layout, boolean forced, Supplier<RegisterTileKernels> compiler) {
        this.compiler = compiler;
        long words = (long) layout.width() * layout.slabRows();
        minGenerations = forced ? 1 : MIN_GENERATIONS + words / WORDS_PER_FURTHER_GENERATION;
    }

    /** Whether a grid has dead edges, or is a torus without a shift. */
    static boolean support(Topology grid) {
        return grid.kind() == Topology.Kind.PLANE
                || (grid.kind() == Topology.Kind.TORUS && grid.shiftX() == 0 && grid.shiftY() == 0);
    }

    /** The size of each of a board's two buffers, with room for the tiles' layout as far as spare memory allows. */
    static long bufferBytes(BoardLayout layout, Optional<RegisterTiling> forced, long spareBytes) {
        long own = layout.bufferBytes();
        if (forced.isPresent()) {
            return Math.max(own, forced.get().bytes(layout));
        }
        return RegisterTileChooser.suits(layout)
                ? own + Math.min(spareBytes / 2, (long) (GROWTH * (double) own) + GROWTH_BYTES)
                : own;
    }

    /** Whether tiles should take the next pass, given the generations that are left. */
    boolean take(long generations) {
        return generations > 0 && (holdCells || generations >= minGenerations);
    }

    RegisterTileKernels kernels() {
        if (kernels == null) {
            kernels = compiler.get();
        }
        return kernels;
    }

    boolean holdCells() {
        return holdCells;
    }

    void setHoldCells(boolean hold) {
        holdCells = hold;
    }
}
