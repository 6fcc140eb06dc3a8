package dev.lockstep.particles;

import dev.lockstep.particles.engine.ParticleEngine;
import dev.lockstep.particles.engine.StepFailure;
import dev.lockstep.particles.engine.reference.ReferenceParticleEngine;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.particles.plan.StepBatch;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.ParticleStorage;
import dev.lockstep.particles.state.StorageMap;
import dev.lockstep.runtime.MismatchException;
import java.util.Optional;

/** Runs the scalar reference engine through the same batches of steps as another engine, and compares the two. */
final class ParticleVerifier {
    private final ParticleEngine reference;
    private final StorageMap storageMap;

    ParticleVerifier(SimulationPlan plan, Layout layout) {
        reference = new ReferenceParticleEngine(plan, layout);
        storageMap = new StorageMap(plan.columns(), layout, 0);
    }

    ParticleEngine reference() {
        return reference;
    }

    /** Runs a batch that the other engine has just run, and checks that both fail or succeed in the same way. */
    void replay(StepBatch batch, Optional<StepFailure> outcome) {
        Optional<StepFailure> expected = reference.advance(batch);
        if (!expected.equals(outcome)) {
            throw new MismatchException(
                    "verification failed after step " + batch.start().step() + ": the engine met "
                            + outcome.map(StepFailure::toString).orElse("no failure") + ", and the reference "
                            + expected.map(StepFailure::toString).orElse("none"));
        }
    }

    void compare(ParticleEngine engine, long step) {
        if (engine.count() != reference.count()) {
            throw mismatch(step, engine.count() + " particles live, and on the reference " + reference.count());
        }
        if (engine.digest() != reference.digest()) {
            throw mismatch(step, firstDifference(engine));
        }
    }

    private String firstDifference(ParticleEngine engine) {
        ParticleColumns columns = storageMap.columns();
        try (var found = new ParticleStorage(storageMap.withCapacity(engine.count()))) {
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

    private static MismatchException mismatch(long step, String cause) {
        return new MismatchException("verification failed at step " + step + ": " + cause);
    }
}
