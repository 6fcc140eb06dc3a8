package dev.lockstep.life.census.gpu;

import dev.lockstep.life.analysis.MovingBox;
import dev.lockstep.life.analysis.RunningPattern;
import dev.lockstep.life.census.CensusContext;
import dev.lockstep.life.census.KnownSpaceships;
import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.kernel.gpu.GpuRule;
import dev.lockstep.life.kernel.gpu.KernelSources;
import dev.lockstep.life.rule.CircuitTransition;
import dev.lockstep.runtime.cuda.KernelSource;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** {@code soups.cu}, compiled for one rule, and the numbers that it shares with the host. */
final class SoupKernel {
    static final int THREADS = 32;

    /** The side of a warp's board. */
    static final int SIDE = 1024;

    /** Each warp has two copies of its board. */
    static final long BYTES_FOR_A_WARP = 2L * SIDE * SIDE / Byte.SIZE;

    /** The most clusters that one launch can report. A soup that finds no room is passed on. */
    static final int MOST_REPORTS = 1 << 17;

    /** Stands for the strides of a soup that is passed on. */
    static final int HARD = -1;

    static final int SHIP_WORDS = 16;

    private SoupKernel() {}

    static KernelSource source(CircuitTransition transition) {
        return GpuRule.of(transition, Circuit.Lines.ROWS)
                .addTo(
                        KernelSources.of(
                                SoupKernel.class,
                                "soups.cu",
                                "across.cuh",
                                "window.cuh",
                                "board.cuh",
                                "flight.cuh",
                                "ash.cuh"),
                        0)
                .withOccupancyHeader()
                .with("SIDE", SIDE)
                .with("STRIDE", RunningPattern.STRIDE)
                .with("MOST_STRIDES", CensusContext.LIMITS.growthFrom() / RunningPattern.STRIDE - 1)
                .with("MOST_REPORTS", MOST_REPORTS)
                .with("HARD", HARD)
                .with("COMMONS", CommonClusterTable.CAPACITY)
                .with("ONE_ISLAND", CommonClusterTable.ONE_ISLAND)
                .with("SLOT_BITS", CommonClusterTable.SLOT_BITS);
    }

    /** Writes ships as the {@code Ship}s of {@code flight.cuh}. */
    static void writeShips(List<KnownSpaceships.Phase> phases, MemorySegment to) {
        ByteBuffer out = to.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        for (KnownSpaceships.Phase phase : phases) {
            KnownSpaceships.Zone zone = phase.zone();
            MovingBox hull = phase.hull();
            out.putLong(phase.cells()).putInt(phase.next()).putInt(phase.dx()).putInt(phase.dy());
            out.putInt(zone.left()).putInt(zone.top()).putInt(zone.width()).putInt(zone.height());
            for (double value :
                    new double[] {hull.left(), hull.top(), hull.right(), hull.bottom(), hull.speedX(), hull.speedY(), 0
                    }) {
                out.putFloat((float) value);
            }
        }
    }
}
