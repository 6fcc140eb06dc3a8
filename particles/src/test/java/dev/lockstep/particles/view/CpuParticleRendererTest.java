package dev.lockstep.particles.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.particles.Camera;
import dev.lockstep.particles.ParticleColouring;
import dev.lockstep.particles.ParticleRenderer;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Simulation;
import dev.lockstep.particles.SimulationOptions;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Runs the renderer contract on the CPU, and tests the camera and the colouring. */
class CpuParticleRendererTest extends ParticleRendererContract {
    private static final SimulationOptions CPU = SimulationOptions.DEFAULT.withDevice(Device.CPU);
    private static final Scene ORBITS = Scene.builtIn("orbits").withCount(3000);

    @Override
    Device device() {
        return Device.CPU;
    }

    @Test
    void theFittedCameraShowsTheSceneLargeAndWhole() {
        try (ParticleRenderer renderer = ParticleRenderer.of(Simulation.of(ORBITS, CPU))) {
            Camera camera = renderer.fit(WIDTH, HEIGHT);
            renderer.advance(3000, Monitor.NONE);
            int[] fitted = lit(frame(renderer, camera));
            var columns = Arrays.stream(fitted).map(pixel -> pixel % WIDTH).summaryStatistics();
            assertThat(columns.getMax() - columns.getMin()).isGreaterThan(WIDTH / 2);
            assertThat(Arrays.stream(fitted)
                            .filter(pixel -> pixel < WIDTH || pixel >= WIDTH * (HEIGHT - 1))
                            .count())
                    .isLessThan(10);
        }
    }

    @Test
    void aPanMovesThePictureByShareOfItsHeight() {
        try (ParticleRenderer renderer = ParticleRenderer.of(Simulation.of(ORBITS, CPU))) {
            renderer.advance(1, Monitor.NONE);
            Camera far = renderer.fit(WIDTH, HEIGHT).zoomed(1e-4);
            int[] before = lit(frame(renderer, far.panned(0, 0.0025)));
            assertThat(before).hasSize(1);
            assertThat(lit(frame(renderer, far.panned(0.1, 0.2525)))).containsExactly(before[0] + 20 - 50 * WIDTH);
        }
    }

    @Test
    void aMissingAttributeIsShownAsSpeedAndSaidToBe() {
        try (ParticleRenderer renderer = ParticleRenderer.of(Simulation.of(ORBITS, CPU))) {
            renderer.setColouring(ParticleColouring.TEMPERATURE);
            assertThat(renderer.effectiveColouring()).isEqualTo(ParticleColouring.SPEED);
            assertThat(renderer.describeColours()).startsWith("These particles have no temperature. Speed");
        }
    }

    @Test
    void aFailedMoveChangesNothing() {
        try (ParticleRenderer renderer = ParticleRenderer.of(Simulation.of(ORBITS, CPU));
                var expected = Simulation.of(ORBITS, CPU)) {
            renderer.advance(3, Monitor.NONE);
            assertThatThrownBy(() -> renderer.moveTo(new Device.Gpu(99))).isInstanceOf(UnavailableException.class);
            renderer.advance(4, Monitor.NONE);
            expected.advance(7);
            assertThat(renderer.simulation().digest()).isEqualTo(expected.digest());
        }
    }
}
