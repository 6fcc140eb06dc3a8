package dev.lockstep.pricing.engine.cpu;

import dev.lockstep.pricing.engine.ExactSums;
import dev.lockstep.pricing.engine.SampleRange;
import dev.lockstep.pricing.engine.ThreadedPathEngine;
import dev.lockstep.pricing.program.BoundProgram;
import dev.lockstep.pricing.program.Op;
import dev.lockstep.pricing.program.Program;
import dev.lockstep.runtime.host.VectorApi;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Simulates paths on the CPU's cores, a column of paths at a time. */
public final class CpuPathEngine extends ThreadedPathEngine {
    private static final int PART_BLOCKS = ColumnInterpreter.PATHS / BoundProgram.LANES;

    /**
     * Vector API code is very slow until the JIT has compiled it, so a process with less work than this never uses it.
     */
    private static final double WARM_UP_COST = 1e10;

    /**
     * The work done so far. Threads may overwrite each other's additions, which only delays the switch to vectors a
     * little.
     */
    private static double costSoFar;

    private static final class Vectors {
        static final boolean USABLE = VectorApi.bits() > Long.SIZE;

        static {
            VectorApi.module().ifPresent(CpuPathEngine.class.getModule()::addReads);
        }
    }

    private final @Nullable ColumnInterpreter[] workspaces;
    private final double warmUpCost;

    public CpuPathEngine(int threads) {
        this(threads, WARM_UP_COST);
    }

    /**
     * Creates an engine that uses the Vector API, if available, once the process has done {@code warmUpCost} of work.
     */
    public CpuPathEngine(int threads, double warmUpCost) {
        super(threads, PART_BLOCKS, 0x1p30);
        this.workspaces = new ColumnInterpreter[threads];
        this.warmUpCost = warmUpCost;
    }

    @Override
    protected ExactSums simulate(int worker, long seed, SampleRange range) {
        ColumnInterpreter columns = workspaces[worker];
        if (columns == null) {
            columns = new ColumnInterpreter();
            workspaces[worker] = columns;
        }
        Program program = range.bound().program();
        Function<Op, ColumnLoop> loops = repaysVectors(range.cost(), warmUpCost) ? VectorLoops::of : ColumnLoop::plain;
        int blocks = PART_BLOCKS / program.paths();
        ExactSums sums = ExactSums.empty(program);
        for (long skipped = 0; skipped < range.blocks(); skipped += blocks) {
            sums = sums.plus(columns.simulate(seed, range.part(skipped, blocks), loops));
        }
        return sums;
    }

    private static boolean repaysVectors(double cost, double warmUp) {
        if (costSoFar < warmUp) {
            costSoFar += cost;
        }
        return costSoFar >= warmUp && Vectors.USABLE;
    }
}
