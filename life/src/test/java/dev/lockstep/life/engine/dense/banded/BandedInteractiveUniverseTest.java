package dev.lockstep.life.engine.dense.banded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.Engine;
import dev.lockstep.life.InteractiveUniverse;
import dev.lockstep.life.InteractiveUniverseContract;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.life.engine.Jobs;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Needs;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Runs the contract for drawing and editing on a board that is streamed through the GPU in bands. */
@Tag("gpu")
@Tag("sanitizer")
class BandedInteractiveUniverseTest extends InteractiveUniverseContract {
    private static final int WINDOW_ROWS = 100;

    @Override
    protected UniverseOptions options(Pattern pattern) {
        // A job cannot name a rule file, so another rule of four states stands in for WireWorld.
        String rule = pattern.rule().toString().replace("WireWorld", "/2/4");
        BandLayout bands = BandLayout.withWindow(Jobs.drawn(rule, 0, 0), WINDOW_ROWS);
        return UniverseOptions.DEFAULT
                .withEngine(Engine.DENSE)
                .withDevice(new Device.Gpu(Needs.gpu().index()))
                .withGpuMemory(bands.deviceBytes(WINDOW_ROWS));
    }

    @Override
    protected InteractiveUniverse open(Pattern pattern) {
        InteractiveUniverse universe = super.open(pattern);
        assertThat(universe.reason()).contains("in bands");
        return universe;
    }

    @Override
    protected List<String> grids() {
        return List.of(":T331,2001", ":C300,9001", ":P256,1800");
    }
}
