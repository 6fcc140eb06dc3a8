package dev.lockstep.life.engine.hashlife.gpu;

import dev.lockstep.life.Box;
import dev.lockstep.life.circuit.Circuit.Lines;
import dev.lockstep.life.engine.hashlife.StepPlan;
import dev.lockstep.life.kernel.gpu.GpuRule;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.cuda.KernelSource;

/** How {@code step.cu} is compiled for a rule, and how much of the rule's work fits in one stage. */
record StepShape(GpuRule rule, int threads) {
    /** The warps that share a node in the stage that solves whole nodes. */
    private static final int TEAM_WARPS = 9;

    /** With a rule of more gates than this, stepping windows that may be known costs more than the stages that it saves. */
    private static final int MAX_GATES_FOR_WHOLE_NODES = 40;

    /**
     * The maximum of windows times gates in one stage, for each multiprocessor. That takes about 20 ms, far below a
     * display's watchdog.
     */
    private static final long WINDOW_GATES_PER_MULTIPROCESSOR = 1 << 20;

    /** The shifts, shuffles, loads and the search for the result cost about as much as this many more gates. */
    private static final int OTHER_GATES = 16;

    /**
     * More planes and larger circuits need more registers for each thread, and a rule without a circuit needs shared memory
     * for each warp. Both limit the size of a block.
     */
    static StepShape of(Transition transition) {
        GpuRule rule = GpuRule.of(transition, Lines.ROWS);
        int planes = rule.planes();
        if (!rule.isCircuit()) {
            return new StepShape(rule, planes <= 2 ? 512 : planes <= 5 ? 256 : 128);
        }
        return new StepShape(rule, planes == 1 ? 1024 : planes <= 3 ? 512 : 256);
    }

    private int teams() {
        return Math.max(1, threads / GpuNodeStore.LANES / TEAM_WARPS);
    }

    KernelSource source() {
        KernelSource source = HashLifeSources.of(
                "step.cu", rule.planes(), "barrier.cuh", "schedule.cuh", "stages.cuh", "leaf-step.cuh");
        return rule.addTo(source, 0)
                .with("THREADS", threads)
                .with("TEAMS", teams())
                .with("SOLVES_WHOLE_NODES", maxWholeNodes(1) > 0 ? 1 : 0)
                .with("PHASES", rule.phases())
                .with("SPEED", StepPlan.speed(rule.range()))
                .with("MAX_LEVEL", Box.MAX_LEVEL + 1L);
    }

    /** The longest list that is solved as whole nodes. */
    int maxWholeNodes(int blocks) {
        return rule.gates() <= MAX_GATES_FOR_WHOLE_NODES ? teams() * blocks : 0;
    }

    /** The maximum number of windows in one stage. */
    int maxWindows(int blocks) {
        return blocks * Math.clamp(WINDOW_GATES_PER_MULTIPROCESSOR / (rule.gates() + OTHER_GATES), 1, 1 << 16);
    }
}
