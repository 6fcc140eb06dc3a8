package dev.lockstep.life.analysis;

import dev.lockstep.life.Engine;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Start;
import dev.lockstep.life.pilot.EngineChooser;
import dev.lockstep.life.pilot.Wish;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.host.Workers;

/** Opens {@link Run}s of one rule on the CPU. A monitor that cancels makes them throw {@link CancellationException}. */
public record Engines(Transition transition, Topology grid, Workers workers, Monitor monitor) {
    /** Loads cells into the engine that suits short steps. */
    public Run open(Cells cells, int phase) {
        return open(cells, phase, Engine.AUTO);
    }

    Run open(Cells cells, int phase, Engine engine) {
        var budget = new Job.Budget(Long.MAX_VALUE, 0, 0, 0);
        var job = new Job(transition, grid, new Start.Given(cells), phase, budget, workers, new Profile());
        return new Run(
                new EngineChooser(job, new Wish(engine, Device.CPU)).open().stepper(), monitor);
    }

    /** The cells so many generations later. */
    public Cells after(Cells cells, int phase, long generations) {
        try (Run run = open(cells, phase)) {
            run.advance(generations);
            return run.cells();
        }
    }

    boolean isUnbounded() {
        return grid.width() == 0 && grid.height() == 0;
    }
}
