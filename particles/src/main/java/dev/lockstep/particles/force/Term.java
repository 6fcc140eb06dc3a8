package dev.lockstep.particles.force;

import dev.lockstep.particles.Force;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Vec3;
import dev.lockstep.particles.physics.Draws;
import dev.lockstep.particles.physics.Vectors;
import java.util.ArrayList;
import java.util.List;

/** A force other than gravity, with its constants worked out. Each is a function of the same name in forces.cuh. */
public sealed interface Term permits Drag, Wind, Attractor, Vortex, Brownian, Cooling {
    /** The reference's form. */
    void apply(One one);

    /** The CPU engine's form, on the first n particles. */
    void apply(Many many, int n);

    /** The terms of a scene's forces, in order. */
    static List<Term> of(Scene scene) {
        var terms = new ArrayList<Term>();
        List<Force> forces = scene.forces();
        for (int i = 0; i < forces.size(); i++) {
            switch (forces.get(i)) {
                case Force.Gravity _ -> {}
                case Force.Drag(float linear, float quadratic) -> terms.add(new Drag(linear, quadratic));
                case Force.Wind(Vec3 velocity, float drag) -> terms.add(new Wind(velocity, drag));
                case Force.Attractor(Vec3 position, float strength, float softening) ->
                    terms.add(new Attractor(position, strength, softening * softening));
                case Force.Vortex(Vec3 position, Vec3 axis, float strength, float core) ->
                    terms.add(new Vortex(position, Vectors.unit(axis), strength, core * core));

                case Force.Brownian(float strength) ->
                    terms.add(new Brownian(Draws.FORCES + i, (float) (strength / Math.sqrt(scene.dt()))));
                case Force.Cooling(float ambient, float rate) ->
                    terms.add(new Cooling(ambient, (float) -StrictMath.expm1(-rate * scene.dt())));
            }
        }
        return List.copyOf(terms);
    }
}
