package dev.lockstep.particles.physics;

import dev.lockstep.particles.Force;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Vec3;
import java.util.ArrayList;
import java.util.List;

/** A force other than gravity, with its constants worked out. Each is a function of the same name in forces.cuh. */
public sealed interface Term {
    record Drag(float linear, float quadratic) implements Term {}

    record Wind(Vec3 velocity, float drag) implements Term {}

    record Attractor(Vec3 position, float strength, float softeningSquared) implements Term {}

    record Vortex(Vec3 position, Vec3 axis, float strength, float coreSquared) implements Term {}

    /** A normal acceleration on each axis, whose standard deviation is the amplitude. */
    record Brownian(int source, float amplitude) implements Term {}

    /** Takes a share of the way to the ambient temperature. */
    record Cooling(float ambient, float share) implements Term {}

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
