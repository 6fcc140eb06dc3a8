package dev.lockstep.particles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A source is opened again for each reset of a viewer, and must then start from the same particles. */
class SimulationSourceTest {
    private static final SimulationOptions CPU = SimulationOptions.DEFAULT.withDevice(Device.CPU);
    private static final List<Particle> PARTICLES =
            List.of(new Particle(0, Vec3.of(1, 2, 3), Vec3.of(4, 5, 6)), new Particle(7, Vec3.of(-1, 0, 1), Vec3.ZERO));

    private static void assertStartsFromTheParticles(Function<SimulationOptions, Simulation> opener) {
        for (Layout layout : Layout.values()) {
            for (long seed : new long[] {1, 1, 2}) {
                try (var renderer = ParticleRenderer.of(
                                opener.apply(CPU.withSeed(seed).withLayout(layout)));
                        Snapshot start = renderer.simulation().snapshot()) {
                    assertThat(start.particles()).isEqualTo(PARTICLES);
                    renderer.advance(5, Monitor.NONE);
                }
            }
        }
    }

    @Test
    void everyOpeningStartsFromTheInitialParticles() {
        try (var source = SimulationSource.of(Scene.freeFall(), Snapshot.of(PARTICLES))) {
            assertStartsFromTheParticles(source.asFunction());
        }
    }

    @Test
    void everyOpeningOfACheckpointStartsAlikeWhateverBecomesOfItsFile(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("run.ckpt");
        try (var initial = Snapshot.of(PARTICLES);
                var simulation = Simulation.of(Scene.freeFall(), initial, CPU);
                var source = SimulationSource.checkpoint(file)) {
            save(simulation, file);
            assertStartsFromTheParticles(source.asFunction());
            simulation.advance(10);
            save(simulation, file);
            assertStartsFromTheParticles(source.asFunction());
            Files.delete(file);
            assertStartsFromTheParticles(source.asFunction());
        }
    }

    private static void save(Simulation simulation, Path file) throws IOException {
        try (Snapshot snapshot = simulation.snapshot()) {
            snapshot.write(file);
        }
    }
}
