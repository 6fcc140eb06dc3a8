package dev.lockstep.particles.plan;

import dev.lockstep.particles.physics.ParticleRandom;
import dev.lockstep.particles.state.RunCounters;
import java.util.ArrayList;
import java.util.List;

/**
 * Consecutive steps that an engine runs in one call. All births in the batch have room even if nothing dies, so the way
 * a run is split into batches never changes a result.
 *
 * @param start the run's counters before the batch
 * @param born how many particles the birth groups hold. Their ids count up from the next id of {@code start}.
 * @param dropped how many more births were due but found no room
 */
public record StepBatch(RunCounters start, int steps, List<BirthGroup> birthGroups, int born, long dropped) {
    public static final int MAX_STEPS = 1 << 12;
    public static final int MAX_BIRTH_GROUPS = 1 << 12;

    /**
     * Returns the longest batch that can come next.
     *
     * @param maxSteps the maximum number of steps that the caller wants
     * @param budget the maximum number of particle updates, unless the batch is a single step
     */
    public static StepBatch next(SimulationPlan plan, RunCounters counters, int alive, long maxSteps, long budget) {
        if (alive == plan.capacity()
                && !plan.hasLifetimes()
                && plan.scene().capacity().isPresent()) {
            return full(plan, counters, (int) Math.clamp(budget / alive, 1L, Math.min(maxSteps, MAX_STEPS)));
        }
        var birthGroups = new ArrayList<BirthGroup>();
        var random = new ParticleRandom(counters.seed());
        int room = plan.capacity() - alive;
        int born = 0;
        long dropped = 0;
        int steps = 0;
        while (steps < Math.min(maxSteps, MAX_STEPS) && dropped == 0) {
            long step = counters.step() + steps;
            long due = plan.births(step);
            boolean fits = due <= room - born
                    && birthGroups.size() + plan.schedules().size() <= MAX_BIRTH_GROUPS
                    && (steps + 1L) * (alive + born + Math.min(due, room - born)) <= budget;
            // The contact search needs the exact particle count, so a batch of colliding balls has no births or deaths
            // part-way through.
            boolean needsExactCount = plan.spring().isPresent() && (plan.hasLifetimes() || born > 0 || due > 0);
            if (steps > 0 && (!fits || needsExactCount)) {
                break;
            }
            int before = born;
            for (int emitter = 0; due > 0 && emitter < plan.schedules().size(); emitter++) {
                int count = (int) Math.min(plan.schedules().get(emitter).births(step), room - born);
                if (count > 0) {
                    birthGroups.add(new BirthGroup(born, count, steps, emitter, plan.origin(emitter, step, random)));
                    born += count;
                }
            }
            steps++;
            dropped = due - (born - before);
        }
        return new StepBatch(counters, steps, birthGroups, born, dropped);
    }

    /**
     * Returns a batch for a full scene in which nothing dies. Every birth is dropped, so many steps can still run
     * together.
     */
    private static StepBatch full(SimulationPlan plan, RunCounters counters, int steps) {
        long dropped = 0;
        for (int step = 0; step < steps; step++) {
            dropped = Math.min(Long.MAX_VALUE / 4, dropped + plan.births(counters.step() + step));
        }
        return new StepBatch(counters, steps, List.of(), 0, dropped);
    }

    /** Returns the same steps with no births, for the parts of a step that come after its births. */
    public StepBatch withoutBirths() {
        return new StepBatch(start, steps, List.of(), 0, 0);
    }

    /** Returns the run's counters after the batch. A dropped birth does not use up an id. */
    public RunCounters end() {
        long lost = Math.min(Long.MAX_VALUE / 2, start.dropped() + dropped);
        return new RunCounters(start.seed(), start.step() + steps, start.nextId() + born, lost);
    }
}
