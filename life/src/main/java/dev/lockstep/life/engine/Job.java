package dev.lockstep.life.engine;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.HostMemory;
import dev.lockstep.runtime.host.Workers;

/**
 * Everything that an engine needs to start: the rule, the grid, the first cells and the resources that it may use.
 *
 * @param phase the {@linkplain Transition#phases phase} of the first step
 */
public record Job(
        Transition transition,
        Topology topology,
        InitialState start,
        int phase,
        Budget budget,
        Workers workers,
        Profile profile) {
    /**
     * The memory that a job may use, and how long it is expected to run.
     *
     * @param memory the limit on host memory, in bytes
     * @param gpuMemory the limit on GPU memory, in bytes
     * @param snapshotBytes how much of the host memory is set aside for snapshots
     * @param generations the planned length of the run, or 0 if there is no plan. It decides how much set-up is
     *     worthwhile.
     */
    public record Budget(long memory, long gpuMemory, long snapshotBytes, double generations) {}

    /** The number of cells in the grid, which must be bounded. */
    public long area() {
        return (long) topology.width() * topology.height();
    }

    /** Names the job in a message that says it does not fit. */
    public String describe() {
        String board =
                topology.isBounded() ? "a " + topology.width() + "x" + topology.height() + " board" : "the pattern";
        return budget.snapshotBytes() > 0 ? board + " with its snapshot" : board;
    }

    /** Checks that the host has room for an engine's memory outside the heap, and for the snapshots on the heap. */
    public void requireHostMemory(long bytes) {
        HostMemory.require(describe(), bytes + budget.snapshotBytes(), budget.memory());
        HostMemory.requireHeap("a snapshot of this board", budget.snapshotBytes());
    }

    /**
     * The maximum heap for an engine that grows on the heap. The rest is left for a snapshot of its last generation.
     */
    public long heapLimit() {
        Runtime jvm = Runtime.getRuntime();
        return Math.min(budget.memory(), Math.min(jvm.maxMemory(), jvm.totalMemory() + HostMemory.free()) / 2);
    }

    /** The exception to throw when an engine's cells no longer fit its {@link #heapLimit}. */
    public UnavailableException outOfMemory(String engine, long limit) {
        String problem =
                "the " + engine + " engine needs more memory for the pattern than the " + HostMemory.describe(limit);
        return limit == budget.memory()
                ? new UnavailableException(problem + " that the limit allows", Remedy.RAISE_MEMORY_LIMIT)
                : new UnavailableException(
                        problem + " it can have, which is half of the free memory or of the Java heap",
                        Remedy.RAISE_JAVA_HEAP);
    }

    /**
     * A copy without the first cells. An engine keeps this after loading them, so that they can be garbage collected.
     */
    public Job withoutStart() {
        return from(new InitialState.Given(Cells.EMPTY), phase);
    }

    /** A copy with no planned length. */
    public Job unplanned() {
        var open = new Budget(budget.memory(), budget.gpuMemory(), budget.snapshotBytes(), 0);
        return new Job(transition, topology, start, phase, open, workers, profile);
    }

    /** A copy that starts from other cells, in the given phase. */
    public Job from(InitialState later, int laterPhase) {
        return new Job(transition, topology, later, laterPhase, budget, workers, profile);
    }

    /** The phase of the step that follows the given number of generations. */
    public int phaseAfter(long generations) {
        int phases = transition.phases();
        return (int) ((phase + generations % phases) % phases);
    }
}
