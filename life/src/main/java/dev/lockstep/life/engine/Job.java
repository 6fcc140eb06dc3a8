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
 * All that an engine needs to start.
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
     * What a job may use, and expects to.
     *
     * @param memory the cap on host memory, in bytes
     * @param snapshotBytes how much of it is set aside for snapshots
     * @param generations how far the job is expected to run, which decides how much set-up pays
     */
    public record Budget(long memory, long gpuMemory, long snapshotBytes, double generations) {}

    /** The cells of a bounded grid. */
    public long area() {
        return (long) topology.width() * topology.height();
    }

    /** The job's name in a refusal. */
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

    /** The most heap that an engine which grows there may take. The rest is for a snapshot of its last generation. */
    public long heapAllowance() {
        Runtime jvm = Runtime.getRuntime();
        return Math.min(budget.memory(), Math.min(jvm.maxMemory(), jvm.totalMemory() + HostMemory.free()) / 2);
    }

    /** The refusal of an engine whose cells have outgrown its {@link #heapAllowance}. */
    public UnavailableException outgrown(String engine, long allowance) {
        String problem = "the " + engine + " engine needs more memory for the pattern than the "
                + HostMemory.describe(allowance);
        return allowance == budget.memory()
                ? new UnavailableException(problem + " that the limit allows", Remedy.RAISE_MEMORY_LIMIT)
                : new UnavailableException(
                        problem + " it can have, which is half of the free memory or of the Java heap",
                        Remedy.RAISE_JAVA_HEAP);
    }

    /** This job for an engine to keep once it has loaded the start, which can then be collected. */
    public Job withoutStart() {
        return from(new InitialState.Given(Cells.EMPTY), phase);
    }

    /** This job with no length planned. */
    public Job unplanned() {
        var open = new Budget(budget.memory(), budget.gpuMemory(), budget.snapshotBytes(), 0);
        return new Job(transition, topology, start, phase, open, workers, profile);
    }

    /** This job from another state. */
    public Job from(InitialState later, int laterPhase) {
        return new Job(transition, topology, later, laterPhase, budget, workers, profile);
    }

    /** The phase of the next step, so many generations after the start. */
    public int phaseAfter(long generations) {
        int phases = transition.phases();
        return (int) ((phase + generations % phases) % phases);
    }
}
