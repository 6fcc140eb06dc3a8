package dev.lockstep.particles.force;

import dev.lockstep.particles.Floats;
import dev.lockstep.particles.Force;
import dev.lockstep.particles.Vec3;
import dev.lockstep.particles.physics.ParticleRandom;
import dev.lockstep.particles.scene.SceneSpec;
import dev.lockstep.particles.state.Vec;
import java.util.ArrayList;
import java.util.List;

/**
 * A force other than gravity, drag and wind, with its constants precomputed. Each record has a function of the same
 * name, in lower case, in forces.cuh.
 */
public sealed interface ForceTerm permits Attractor, Vortex, Brownian, Cooling {
    /** Applies the force to one particle, for the reference engine. */
    void apply(ScalarForceSum sums);

    /** Applies the force to the first n particles of a tile, for the CPU engine. */
    void apply(ArrayForceSum sums, int n);

    /** Returns the terms for a scene's forces, in the scene's order, for a time step of {@code dt} seconds. */
    static List<ForceTerm> of(SceneSpec scene, double dt) {
        var terms = new ArrayList<ForceTerm>();
        List<Force> forces = scene.forces();
        for (int i = 0; i < forces.size(); i++) {
            switch (forces.get(i)) {
                case Force.Gravity _, Force.Drag _, Force.Wind _ -> {}
                case Force.Attractor(Vec3 position, float strength, float softening) ->
                    terms.add(new Attractor(Vec.of(position), Floats.widen(strength), square(softening)));
                case Force.Vortex(Vec3 position, Vec3 axis, float strength, float core) ->
                    terms.add(new Vortex(Vec.of(position), Vec.of(axis).unit(), Floats.widen(strength), square(core)));
                case Force.Brownian(float strength) ->
                    terms.add(new Brownian(ParticleRandom.FORCES + i, Floats.widen(strength) / Math.sqrt(dt)));
                case Force.Cooling(float ambient, float rate) ->
                    terms.add(new Cooling(Floats.widen(ambient), -StrictMath.expm1(-Floats.widen(rate) * dt)));
            }
        }
        return List.copyOf(terms);
    }

    private static double square(float value) {
        return Floats.widen(value) * Floats.widen(value);
    }
}
