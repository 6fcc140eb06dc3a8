package dev.lockstep.particles;

import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.particles.state.ParticleColumns;
import java.util.List;

/** Lets the tests of inner packages compile a public scene. */
public final class Plans {
    private Plans() {}

    /** Returns the plan of a run that starts with {@code initial} particles, which have no attributes. */
    public static SimulationPlan of(Scene scene, int initial) {
        return SimulationPlan.of(scene.spec(), new ParticleColumns(List.of(), false), initial);
    }
}
