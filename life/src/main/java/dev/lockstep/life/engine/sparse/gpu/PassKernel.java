package dev.lockstep.life.engine.sparse.gpu;

import dev.lockstep.life.circuit.Circuit.Lines;
import dev.lockstep.life.kernel.gpu.GpuRule;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;

/** Compiles {@code pass.cu} for one rule, and launches its passes. */
final class PassKernel {
    private static final int THREADS = 128;

    /**
     * The maximum of tiles times gates in one launch, for each multiprocessor. That takes about 20 ms, far below a
     * display's watchdog.
     */
    private static final long TILE_GATES_PER_MULTIPROCESSOR = 1 << 18;

    /** The shifts, shuffles, loads and stores cost about as much as this many more gates. */
    private static final int OTHER_GATES = 8;

    private final Kernel kernel;
    private final TileLattice lattice;

    /**
     * As many thread blocks as the GPU runs at once, because the host does not know how long the list of awake tiles
     * is.
     */
    private final int blocks;

    private final long tilesPerLaunch;

    PassKernel(Gpu gpu, Transition transition, TileLattice lattice) {
        this.lattice = lattice;
        GpuRule rule = rule(transition);
        kernel = rule.kernel(gpu, source(rule, lattice.shape(), lattice.grid()), "step");
        blocks = gpu.multiprocessors() * kernel.residentBlocks(THREADS);
        tilesPerLaunch = tilesPerLaunch(gpu, rule);
    }

    static GpuRule rule(Transition transition) {
        return GpuRule.of(transition, Lines.ROWS);
    }

    static long tilesPerLaunch(Gpu gpu, GpuRule rule) {
        return Math.max(1, gpu.multiprocessors() * TILE_GATES_PER_MULTIPROCESSOR / (rule.gates() + OTHER_GATES));
    }

    static KernelSource source(GpuRule rule, TileShape shape, Topology grid) {
        boolean joined = grid.kind() == Topology.Kind.TORUS;
        boolean dead = !joined && (grid.width() > 0 || grid.height() > 0);
        return rule.addTo(shape.source("pass.cu", THREADS), 0)
                .with("PHASES", rule.phases())
                .with("DEAD_EDGES", dead ? 1 : 0)
                .with("JOINED_EDGES", joined ? 1 : 0);
    }

    void launch(Stream stream, TilePool pool, long pass, int generations, int phase) {
        long parts = Math.ceilDiv(pool.capacity(), tilesPerLaunch);
        for (long part = 0; part < parts; part++) {
            kernel.launch(
                    stream,
                    Math.min(blocks, pool.capacity()),
                    THREADS,
                    pool.directoryAddress(),
                    pool.capacity(),
                    lattice.grid().width(),
                    lattice.grid().height(),
                    pass,
                    generations,
                    phase,
                    part,
                    parts);
        }
    }
}
