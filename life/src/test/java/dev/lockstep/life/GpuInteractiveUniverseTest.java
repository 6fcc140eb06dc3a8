package dev.lockstep.life;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Needs;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the contract for drawing and editing on the GPU engines. */
@Tag("gpu")
@Tag("sanitizer")
@ParameterizedClass
@EnumSource(names = {"DENSE", "SPARSE", "HASHLIFE"})
class GpuInteractiveUniverseTest extends InteractiveUniverseContract {
    private final UniverseOptions options;
    private final Engine engine;

    GpuInteractiveUniverseTest(Engine engine) {
        this.engine = engine;
        options = UniverseOptions.DEFAULT
                .withEngine(engine)
                .withDevice(new Device.Gpu(Needs.gpu().index()));
    }

    @Override
    protected UniverseOptions options(Pattern pattern) {
        return options;
    }

    @Override
    protected List<String> grids() {
        return switch (engine) {
            case DENSE -> List.of(":T331,197", ":P256,20", ":K150*,301");
            case HASHLIFE -> List.of("");
            default -> List.of("", ":T331,197", ":P0,90");
        };
    }

    @Test
    void fullSizeFramesOfALargeBoardEqualThoseOfTheCpu() {
        var soup = new Soup(5003, 17_011, 0.3, 9);
        boolean onPlane = engine == Engine.HASHLIFE;
        Rule rule = onPlane ? Rule.parse("B3/S23:T0,0") : Rule.LIFE;
        UniverseOptions onCpu =
                options.withEngine(onPlane ? Engine.SPARSE : Engine.DENSE).withDevice(Device.CPU);
        try (InteractiveUniverse gpu = InteractiveUniverse.of(soup, rule, options);
                InteractiveUniverse cpu = InteractiveUniverse.of(soup, rule, onCpu)) {
            for (int level = 0; level < 16; level++) {
                Viewport view = Viewport.of(-900 - level, -500, level, 1920, 1080);
                byte[][] frames = new byte[2][view.pixels()];
                for (Colouring colouring : List.of(Colouring.PLAIN, Colouring.AGE, Colouring.AGE)) {
                    for (InteractiveUniverse universe : List.of(gpu, cpu)) {
                        universe.setColouring(colouring);
                        universe.advance(BigInteger.ONE, Monitor.NONE);
                        universe.draw(view, frames[universe.device().equals(Device.CPU) ? 1 : 0]);
                    }
                    assertThat(Arrays.mismatch(frames[0], frames[1]))
                            .as("level %d", level)
                            .isEqualTo(-1);
                }
                assertThat(gpu.population()).isEqualTo(cpu.population());
            }
        }
    }
}
