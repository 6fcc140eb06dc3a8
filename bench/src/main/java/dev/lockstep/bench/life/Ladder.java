package dev.lockstep.bench.life;

import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.Row;
import dev.lockstep.bench.measure.Stopwatch;
import dev.lockstep.runtime.cuda.Gpu;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Measures the teaching kernels, to show what each technique buys. */
final class Ladder {
    /** Large enough that even the bit-packed board is several times the size of a card's L2 cache. */
    private static final int GPU_SIDE = 32768;

    private static final int CPU_SIDE = 4096;
    private static final int THREADS = 256;
    private static final List<Integer> BLOCK_SIZES = List.of(32, 64, 128, 256, 512, 1024);

    private Ladder() {}

    /** The side of the square board: the usual one, halved until two copies of it in bytes fit the card. */
    static int side(Gpu gpu) {
        int side = GPU_SIDE;
        while (3L * side * side > gpu.freeMemory() && side > CPU_SIDE) {
            side /= 2;
        }
        return side;
    }

    /** A row for each rung, all compared with the first. */
    static List<Row> onGpu(Machine machine) {
        Gpu gpu = machine.gpu();
        int side = side(gpu);
        var rows = new ArrayList<Row>();
        for (Rung rung : Rung.values()) {
            double ceiling = memoryCeiling(machine, rung);
            try (var stream = gpu.newStream();
                    var board = new TeachingBoard(gpu, stream, rung, side, side)) {
                double seconds = Stopwatch.onGpu(gpu, stream, () -> board.step(THREADS));
                Row row = Row.of(rung.title(), (double) side * side / seconds, Row.CELLS)
                        .withCeiling("memory", ceiling)
                        .withNote(side + "x" + side + (rung == Rung.SHARED ? ", rule in constant memory" : ""));
                rows.add(rows.isEmpty() ? row : row.withBaseline(rows.getFirst()));
            }
        }
        rows.add(GpuRates.measure(machine, "tuned", "B3/S23", side).withBaseline(rows.getFirst()));
        return rows;
    }

    /** The same kernels in blocks of each size, compared with blocks of one warp. */
    static List<Row> blockSizes(Machine machine) {
        var rows = new ArrayList<>(blockSizes(machine, Rung.SHARED));
        rows.addAll(blockSizes(machine, Rung.BITS));
        return rows;
    }

    private static List<Row> blockSizes(Machine machine, Rung rung) {
        Gpu gpu = machine.gpu();
        int side = side(gpu);
        double ceiling = memoryCeiling(machine, rung);
        var rows = new ArrayList<Row>();
        try (var stream = gpu.newStream();
                var board = new TeachingBoard(gpu, stream, rung, side, side)) {
            for (int threads : BLOCK_SIZES) {
                int resident = board.residentBlocks(threads) * threads;
                if (resident > 0) {
                    double seconds = Stopwatch.onGpu(gpu, stream, () -> board.step(threads));
                    Row row = Row.of(rung.title() + ", " + threads, (double) side * side / seconds, Row.CELLS)
                            .withCeiling("memory", ceiling)
                            .withNote(resident + " threads fit a multiprocessor");
                    rows.add(rows.isEmpty() ? row : row.withBaseline(rows.getFirst()));
                }
            }
        }
        return rows;
    }

    /** At one generation a launch, each cell is read once and written once. */
    private static double memoryCeiling(Machine machine, Rung rung) {
        return machine.deviceBandwidth() * Byte.SIZE / (2 * rung.bitsPerCell());
    }

    /** The lowest rung, in plain Java. */
    static Row onCpu() {
        var cells = new byte[CPU_SIDE * CPU_SIDE];
        var next = new byte[cells.length];
        var random = new SplittableRandom(0);
        for (int i = 0; i < cells.length; i++) {
            cells[i] = (byte) random.nextInt(2);
        }
        double seconds = Stopwatch.onCpu(() -> PlainLife.step(PlainLife.LIFE, cells, next, CPU_SIDE));
        return Row.of(Rung.BYTES.title(), cells.length / seconds, Row.CELLS)
                .withNote(CPU_SIDE + "x" + CPU_SIDE + ", one thread");
    }
}
