package dev.lockstep.life.analysis;

import dev.lockstep.life.Engine;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.auto.EngineChoice;
import dev.lockstep.life.engine.auto.EngineChooser;
import dev.lockstep.life.engine.auto.EngineRequest;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.host.Workers;

/**
 * Opens {@link EngineRun}s for one rule and grid. If the monitor cancels, they throw {@link CancellationException}.
 *
 * @param job the settings of every run. Its cells and its phase are replaced.
 */
public record RunFactory(Job job, EngineRequest request, Monitor monitor) {
    /** A factory for runs on the unbounded plane that use one CPU thread. */
    public static RunFactory onOneThread(Transition transition, Monitor monitor) {
        var budget = new Job.Budget(Long.MAX_VALUE, 0, 0, 0);
        var job = new Job(
                transition,
                Topology.UNBOUNDED,
                new InitialState.Given(Cells.EMPTY),
                0,
                budget,
                new Workers(1),
                new Profile());
        return new RunFactory(job, new EngineRequest(Engine.AUTO, Device.CPU), monitor);
    }

    Transition transition() {
        return job.transition();
    }

    /** Whether an engine runs this rule and grid on the CPU. Most engines have a maximum range. */
    public boolean supports(Engine engine) {
        return engine == Engine.AUTO || new EngineChoice(engine, Device.CPU).runs(job);
    }

    Topology grid() {
        return job.topology();
    }

    RunFactory withGrid(Topology other) {
        return new RunFactory(
                new Job(transition(), other, job.start(), 0, job.budget(), job.workers(), job.profile()),
                request,
                monitor);
    }

    /** A factory whose runs all use this engine, on the CPU. */
    public RunFactory withEngine(Engine engine) {
        return new RunFactory(job, new EngineRequest(engine, Device.CPU), monitor);
    }

    /** Loads cells into an engine. No length is planned, so {@code auto} picks one that suits short steps. */
    public EngineRun open(Cells cells, int phase) {
        return new EngineRun(
                new EngineChooser(job.from(new InitialState.Given(cells), phase), request)
                        .open()
                        .stepper(),
                monitor);
    }

    /** Runs cells for a number of generations, and returns the result. */
    public Cells after(Cells cells, int phase, long generations) {
        try (EngineRun run = open(cells, phase)) {
            run.advance(generations);
            return run.cells();
        }
    }

    public boolean isUnbounded() {
        return grid().isPlane();
    }
}
