package dev.lockstep.particles;

import dev.lockstep.particles.engine.Engine;
import dev.lockstep.particles.engine.Fault;
import dev.lockstep.particles.engine.reference.ReferenceEngine;
import dev.lockstep.particles.physics.Leg;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Placement;
import dev.lockstep.particles.state.Storage;
import dev.lockstep.runtime.MismatchException;
import java.util.Optional;

/** Runs the scalar reference engine through the same batches of steps as another engine, and compares the two. */
final class Verifier {
    private final Engine reference;
    private final Placement placement;

    Verifier(Plan plan, Layout layout) {
        reference = new ReferenceEngine(plan, layout);
        placement = new Placement(plan.columns(), layout, 0);
    }

    Engine reference() {
        return reference;
    }

    /** Runs a batch that the other engine has just run, and checks that both fail or succeed in the same way. */
    void follow(Leg leg, Optional<Fault> outcome) {
        Optional<Fault> expected = reference.advance(leg);
        if (!expected.equals(outcome)) {
            throw new MismatchException(
                    "verification failed after step " + leg.start().step() + ": the engine met "
                            + outcome.map(Fault::toString).orElse("no fault") + ", and the reference "
                            + expected.map(Fault::toString).orElse("none"));
        }
    }

    void compare(Engine engine, long step) {
        if (engine.count() != reference.count()) {
            throw failure(step, engine.count() + " particles live, and on the reference " + reference.count());
        }
        if (engine.digest() != reference.digest()) {
            throw failure(step, firstDifference(engine));
        }
    }

    private String firstDifference(Engine engine) {
        Columns columns = placement.columns();
        try (var found = new Storage(placement.withCapacity(engine.count()))) {
            engine.save(found);
            for (int slot = 0; slot < engine.count(); slot++) {
                for (int column = columns.count() - 1; column >= 0; column--) {
                    long expected = reference.word(column, slot);
                    if (found.word(column, slot) != expected) {
                        return "particle " + found.id(slot)
                                + (column < columns.doubles()
                                        ? " has " + columns.name(column) + " = " + found.get(column, slot)
                                                + ", and on the reference " + Double.longBitsToDouble(expected)
                                        : " stands where the reference has another");
                    }
                }
            }
        }
        return "the particles agree, but their digests do not";
    }

    private static MismatchException failure(long step, String cause) {
        return new MismatchException("verification failed at step " + step + ": " + cause);
    }
}
