package dev.lockstep.viewer;

import dev.lockstep.life.Engine;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import dev.lockstep.life.Soup;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Simulation;
import dev.lockstep.particles.SimulationOptions;
import java.util.function.Function;

/** The pattern, soup or scene that a viewer shows when it starts. */
public sealed interface InitialContent {
    /** The name of what begins as an empty plane. */
    String UNTITLED = "Untitled";

    /** Returns whether there is nothing to play until the user has drawn something. */
    default boolean isEmpty() {
        return this instanceof OfPattern content && content.pattern.population().signum() == 0;
    }

    /** A Life pattern. The page shows the label if the pattern has no name of its own. */
    record OfPattern(Pattern pattern, String label, Engine engine) implements InitialContent {}

    /** A random Life soup. */
    record OfSoup(Soup soup, Rule rule, Engine engine) implements InitialContent {}

    /** A particle scene. The opener starts a simulation, and is called again for each reset and each new seed. */
    record OfScene(Function<SimulationOptions, Simulation> opener, String label, long seed) implements InitialContent {
        public OfScene(Scene scene, String label, long seed) {
            this(options -> Simulation.of(scene, options), label, seed);
        }
    }
}
