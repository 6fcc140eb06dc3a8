package dev.lockstep.bench.life;

import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.bench.measure.Stopwatch;
import dev.lockstep.runtime.cuda.Gpu;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Measures the teaching kernels, to show what each technique buys. */
final class TeachingKernelRates {
    /** Large enough that even the bit-packed board is several times the size of a GPU's L2 cache. */
    private static final int GPU_SIDE = 32768;

    private static final int CPU_SIDE = 4096;
    private static final int THREADS = 256;
    private static final List<Integer> BLOCK_SIZES = List.of(32, 64, 128, 256, 512, 1024);

    private TeachingKernelRates() {}

    /**
     * The side of the square board. The usual one is halved until two copies of the board, at a byte a cell, fit the
     * GPU.
     */
    static int side(Gpu gpu) {
        int side = GPU_SIDE;
        while (3L * side * side > gpu.freeMemory() && side > CPU_SIDE) {
            side /= 2;
        }
        return side;
    }

    /** Measures each teaching kernel and the tuned engine, and compares all with the first. */
    static List<RateRow> onGpu(Machine machine) {
        Gpu gpu = machine.gpu();
        int side = side(gpu);
        var rows = new ArrayList<RateRow>();
        for (TeachingKernel technique : TeachingKernel.values()) {
            double ceiling = memoryCeiling(machine, technique);
            try (var stream = gpu.newStream();
                    var board = new TeachingBoard(gpu, stream, technique, side, side)) {
                double seconds = Stopwatch.onGpu(gpu, stream, () -> board.step(THREADS));
                RateRow row = RateRow.of(technique.title(), (double) side * side / seconds, RateRow.CELLS)
                        .withCeiling("memory", ceiling)
                        .withNote(side + "x" + side
                                + (technique == TeachingKernel.SHARED ? ", rule in constant memory" : ""));
                rows.add(rows.isEmpty() ? row : row.withBaseline(rows.getFirst()));
            }
        }
        rows.add(GpuRates.measure(machine, "tuned", "B3/S23", side).withBaseline(rows.getFirst()));
        return rows;
    }

    /** Measures two of the kernels in blocks of each size, and compares them with blocks of one warp. */
    static List<RateRow> blockSizes(Machine machine) {
        var rows = new ArrayList<>(blockSizes(machine, TeachingKernel.SHARED));
        rows.addAll(blockSizes(machine, TeachingKernel.BITS));
        return rows;
    }

    private static List<RateRow> blockSizes(Machine machine, TeachingKernel technique) {
        Gpu gpu = machine.gpu();
        int side = side(gpu);
        double ceiling = memoryCeiling(machine, technique);
        var rows = new ArrayList<RateRow>();
        try (var stream = gpu.newStream();
                var board = new TeachingBoard(gpu, stream, technique, side, side)) {
            for (int threads : BLOCK_SIZES) {
                int resident = board.residentBlocks(threads) * threads;
                if (resident > 0) {
                    double seconds = Stopwatch.onGpu(gpu, stream, () -> board.step(threads));
                    RateRow row = RateRow.of(
                                    technique.title() + ", " + threads, (double) side * side / seconds, RateRow.CELLS)
                            .withCeiling("memory", ceiling)
                            .withNote(resident + " threads fit a multiprocessor");
                    rows.add(rows.isEmpty() ? row : row.withBaseline(rows.getFirst()));
                }
            }
        }
        return rows;
    }

    /** The rate that memory allows. At one generation a launch, each cell is read once and written once. */
    private static double memoryCeiling(Machine machine, TeachingKernel technique) {
        return machine.deviceBandwidth() * Byte.SIZE / (2 * technique.bitsPerCell());
    }

    /** Measures the simplest technique, a byte for each cell, in plain Java. */
    static RateRow onCpu() {
        var cells = new byte[CPU_SIDE * CPU_SIDE];
        var next = new byte[cells.length];
        var random = new SplittableRandom(0);
        for (int i = 0; i < cells.length; i++) {
            cells[i] = (byte) random.nextInt(2);
        }
        double seconds = Stopwatch.onCpu(() -> PlainLife.step(PlainLife.LIFE, cells, next, CPU_SIDE));
        return RateRow.of(TeachingKernel.BYTES.title(), cells.length / seconds, RateRow.CELLS)
                .withNote(CPU_SIDE + "x" + CPU_SIDE + ", one thread");
    }
}
