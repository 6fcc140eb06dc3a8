package dev.lockstep.particles.physics;

import dev.lockstep.particles.state.Clock;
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
public record Leg(Clock start, int steps, List<Batch> batches, int born, long dropped) {
    public static final int MAX_STEPS = 1 << 12;
    public static final int MAX_BATCHES = 1 << 12;

    /**
     * Returns the longest batch that can come next.
     *
     * @param maxSteps the maximum number of steps that the caller wants
     * @param budget the maximum number of particle updates, unless the batch is a single step
     */
    public static Leg next(Plan plan, Clock clock, int alive, long most, long budget) {
        if (alive == plan.capacity()
                && !plan.mortal()
                && plan.scene().capacity().isPresent()) {
            return full(plan, clock, (int) Math.clamp(budget / alive, 1L, Math.min(most, MAX_STEPS)));
        }
        var batches = new ArrayList<Batch>();
        var draws = new Draws(clock.seed());
        int room = plan.capacity() - alive;
        int born = 0;
        long dropped = 0;
        int steps = 0;
        while (steps < Math.min(most, MAX_STEPS) && dropped == 0) {
            long step = clock.step() + steps;
            long due = plan.births(step);
            boolean fits = due <= room - born
                    && batches.size() + plan.schedules().size() <= MAX_BATCHES
                    && (steps + 1L) * (alive + born + Math.min(due, room - born)) <= budget;
            // The contact search needs the exact particle count, so a batch of colliding balls has no births or deaths
            // part-way through.
            boolean counted = plan.spring().isPresent() && (plan.mortal() || born > 0 || due > 0);
            if (steps > 0 && (!fits || counted)) {
                break;
            }
            int before = born;
            for (int emitter = 0; due > 0 && emitter < plan.schedules().size(); emitter++) {
                int count = (int) Math.min(plan.schedules().get(emitter).births(step), room - born);
                if (count > 0) {
                    batches.add(new Batch(born, count, steps, emitter, plan.origin(emitter, step, draws)));
                    born += count;
                }
            }
            steps++;
            dropped = due - (born - before);
        }
        return new Leg(clock, steps, batches, born, dropped);
    }

    /**
     * Returns a batch for a full scene in which nothing dies. Every birth is dropped, so many steps can still run
     * together.
     */
    private static Leg full(Plan plan, Clock clock, int steps) {
        long dropped = 0;
        for (int step = 0; step < steps; step++) {
            dropped = Math.min(Long.MAX_VALUE / 4, dropped + plan.births(clock.step() + step));
        }
        return new Leg(clock, steps, List.of(), 0, dropped);
    }

    /** Returns the same steps with no births, for the parts of a step that come after its births. */
    public Leg withoutBirths() {
        return new Leg(start, steps, List.of(), 0, 0);
    }

    /** Returns the run's counters after the batch. A dropped birth does not use up an id. */
    public Clock end() {
        long lost = Math.min(Long.MAX_VALUE / 2, start.dropped() + dropped);
        return new Clock(start.seed(), start.step() + steps, start.nextId() + born, lost);
    }
}
