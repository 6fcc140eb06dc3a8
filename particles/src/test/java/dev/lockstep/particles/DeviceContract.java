package dev.lockstep.particles;

import dev.lockstep.runtime.Device;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Runs scenes on the device under test, and verifies each against the scalar reference. */
abstract class DeviceContract {
    static final Vec3 UP = Vec3.of(0, 1, 0);

    abstract Device device();

    SimulationOptions options() {
        return SimulationOptions.DEFAULT.withDevice(device()).withSeed(7).withVerification(true);
    }

    List<Particle> run(Scene.Builder scene, int steps, Particle... initial) {
        return run(scene, steps, List.of(initial));
    }

    List<Particle> run(Scene.Builder scene, int steps, List<Particle> initial) {
        return history(scene, 1, steps, initial).getFirst();
    }

    /** Returns the particles after each of {@code strides} runs of {@code steps} steps. */
    List<List<Particle>> history(Scene.Builder scene, int strides, int steps, List<Particle> initial) {
        var states = new ArrayList<List<Particle>>();
        try (var start = Snapshot.of(initial);
                var simulation = Simulation.of(scene.build(), start, options())) {
            while (states.size() < strides) {
                simulation.advance(steps);
                try (var now = simulation.snapshot()) {
                    states.add(List.copyOf(now.particles()));
                }
            }
        }
        return states;
    }

    /** Returns one particle after each of {@code strides} runs of {@code steps} steps. */
    List<Particle> path(Scene.Builder scene, int strides, int steps, Particle start) {
        return history(scene, strides, steps, List.of(start)).stream()
                .map(List::getFirst)
                .toList();
    }

    static double mean(List<Particle> particles, ToDoubleFunction<Particle> value) {
        return particles.stream().mapToDouble(value).average().orElseThrow();
    }

    /** Creates particles with ids that count up from 0. */
    static List<Particle> many(int count, IntFunction<Particle> particle) {
        return IntStream.range(0, count).mapToObj(particle).toList();
    }

    /** Returns a random vector with each component between −size and size. */
    static Vec3 any(SplittableRandom random, double size) {
        return Vec3.of(random.nextDouble(-size, size), random.nextDouble(-size, size), random.nextDouble(-size, size));
    }
}
