package dev.lockstep.life.analysis;

import dev.lockstep.life.Engine;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.auto.EngineChooser;
import dev.lockstep.life.engine.auto.EngineRequest;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.host.Workers;

/**
 * Opens {@link EngineRun}s of one rule. A monitor that cancels makes them throw {@link CancellationException}.
 *
 * @param job all but the cells and the phase
 */
public record RunFactory(Job job, EngineRequest wish, Monitor monitor) {
    /** The engines of the unbounded plane, on one thread. */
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

    Topology grid() {
        return job.topology();
    }

    RunFactory under(Transition other) {
        return new RunFactory(
                new Job(other, grid(), job.start(), 0, job.budget(), job.workers(), job.profile()), wish, monitor);
    }

    RunFactory on(Topology other) {
        return new RunFactory(
                new Job(transition(), other, job.start(), 0, job.budget(), job.workers(), job.profile()),
                wish,
                monitor);
    }

    /** The same, with one engine on the CPU. */
    public RunFactory only(Engine engine) {
        return new RunFactory(job, new EngineRequest(engine, Device.CPU), monitor);
    }

    /** Loads cells into the engine that suits short steps. */
    public EngineRun open(Cells cells, int phase) {
        return new EngineRun(
                new EngineChooser(job.from(new InitialState.Given(cells), phase), wish)
                        .open()
                        .stepper(),
                monitor);
    }

    /** The cells so many generations later. */
    public Cells after(Cells cells, int phase, long generations) {
        try (EngineRun run = open(cells, phase)) {
            run.advance(generations);
            return run.cells();
        }
    }

    public boolean isUnbounded() {
        return grid().width() == 0 && grid().height() == 0;
    }
}
