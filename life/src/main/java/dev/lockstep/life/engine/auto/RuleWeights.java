package dev.lockstep.life.engine.auto;

import dev.lockstep.life.engine.Job;
import dev.lockstep.life.kernel.count.CountCost;
import dev.lockstep.life.kernel.lookup.DiagramCost;

/**
 * What a cell update costs under a job's rule, as a multiple of its cost under Life.
 *
 * @param dense on a dense board on the CPU
 * @param tiles on sparse tiles on the CPU
 * @param gpu on a GPU
 * @param gpuLatency how many times longer than under Life a GPU takes over a generation in which little changes
 * @param isDiagram whether the rule is a decision diagram, under which HashLife on the CPU has small leaves
 */
record RuleWeights(double dense, double tiles, double gpu, double gpuLatency, boolean isDiagram) {
    /** A rule that costs more than this on a GPU is looked up in a table there. */
    private static final double MAX_GPU_WEIGHT_OF_CIRCUIT = 20;

    private static final double LATENCY_OF_TABLE = 8;

    /** A generation of large tiles makes the host wait for the GPU, which small tiles do only once in many. */
    private static final double LATENCY_OF_SMALL_TILES = 16;

    private static final double LATENCY_OF_LARGE_TILES = 150;

    /** Adding this many bits takes a CPU as long as a whole update of Life. */
    private static final double BITS_PER_LIFE_CELL = 4;

    /**
     * The weights of a circuit that runs as machine code, as it does on most CPUs. The other weights compare with Life in
     * bytecode.
     */
    private static final double DENSE_MACHINE_CODE = 0.4;

    private static final double TILE_MACHINE_CODE = 0.22;

    static RuleWeights of(Job job) {
        int planes = job.transition().planes();
        return DiagramCost.ifDiagram(job.transition())
                .map(RuleWeights::of)
                .or(() -> CountCost.ifCount(job.transition()).map(cost -> of(cost, job)))
                .orElse(new RuleWeights(planes * DENSE_MACHINE_CODE, planes * TILE_MACHINE_CODE, planes, 1, false));
    }

    private static RuleWeights of(DiagramCost cost) {
        double latency = cost.gpu() > MAX_GPU_WEIGHT_OF_CIRCUIT ? LATENCY_OF_TABLE : 1;
        return new RuleWeights(cost.dense(), cost.tiles(), cost.gpu(), latency, true);
    }

    private static RuleWeights of(CountCost cost, Job job) {
        double onCpu = job.transition().planes() + cost.bits() / BITS_PER_LIFE_CELL;
        double latency = EngineChoice.hasSmallTilesOnGpu(job) ? LATENCY_OF_SMALL_TILES : LATENCY_OF_LARGE_TILES;
        return new RuleWeights(onCpu, onCpu, cost.bits(), latency, false);
    }

    /**
     * How many cells of Life a dense board's cell counts as, when asking whether a job repays starting a GPU. The kernel of a
     * costly rule takes a few times as long to compile as it takes to start CUDA.
     */
    double forStartingGpu() {
        return Math.max(1, dense / 4);
    }

    /** The same for a cell of a tile. */
    double forGpuTiles() {
        return isDiagram ? tiles : Math.max(1, tiles / 4);
    }
}
