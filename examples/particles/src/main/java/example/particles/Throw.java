package example.particles;

import dev.lockstep.particles.Emitter;
import dev.lockstep.particles.Force;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Shape;
import dev.lockstep.particles.Simulation;
import dev.lockstep.particles.SimulationOptions;
import dev.lockstep.particles.Snapshot;
import dev.lockstep.particles.Vec3;
import java.util.List;
import java.util.Locale;

/** Throws a ball past a spray of 1,000 drops a second, and says where it is a second later. */
public class Throw {
    static final long BALL = 0;

    public static void main(String[] args) {
        Scene scene = Scene.builder()
                .dt(0.01)
                .add(Force.Gravity.EARTH)
                .add(Emitter.of(new Shape.Point()).withSpread(Vec3.of(1, 1, 1)).withRate(1000))
                .capacity(2000)
                .build();

        try (var start = Snapshot.of(List.of(new Particle(BALL, Vec3.ZERO, Vec3.of(3, 10, 0))));
                var simulation = Simulation.of(scene, start, SimulationOptions.DEFAULT.withSeed(1))) {
            simulation.advance(100);
            Vec3 ball = simulation.particle(BALL).orElseThrow().position();
            System.out.printf(Locale.ROOT, "The ball is %.3f m along and %.3f m up%n", ball.x(), ball.y());
            System.out.println(simulation.alive() + " particles are in the air");
        }
    }
}
