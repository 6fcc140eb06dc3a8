package dev.lockstep.particles.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.particles.Camera;
import dev.lockstep.particles.ParticleRenderer;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Simulation;
import dev.lockstep.particles.SimulationOptions;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Needs;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the renderer contract on the GPU. */
@Tag("gpu")
@Tag("sanitizer")
class GpuParticleRendererTest extends ParticleRendererContract {
    @Override
    Device device() {
        return new Device.Gpu(Needs.gpu().index());
    }

    @ParameterizedTest
    @CsvSource({"fountain, 2000000, 400", "fireworks, 100000, 300", "ball-pit, 200000, 20"})
    void fullSizeFramesEqualThoseOfTheCpu(String name, long count, int steps) {
        try (ParticleRenderer renderer = ParticleRenderer.of(
                Simulation.of(Scene.builtIn(name).withCount(count), SimulationOptions.DEFAULT.withDevice(device())))) {
            renderer.advance(steps, Monitor.NONE);
            Camera camera = renderer.fit(1920, 1080).zoomed(1.5);
            byte[][] frames = new byte[2][1920 * 1080];
            renderer.draw(camera, 1920, 1080, frames[0]);
            renderer.moveTo(Device.CPU);
            renderer.draw(camera, 1920, 1080, frames[1]);
            assertThat(Arrays.mismatch(frames[0], frames[1])).isEqualTo(-1);
            assertThat(lit(frames[0]).length).isGreaterThan(10_000);
        }
    }
}
