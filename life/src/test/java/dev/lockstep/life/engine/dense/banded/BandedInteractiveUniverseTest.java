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

@Tag("gpu")
@Tag("sanitizer")
class BandedInteractiveUniverseTest extends InteractiveUniverseContract {
    private static final int WINDOW_ROWS = 100;

    @Override
    protected UniverseOptions options(Pattern pattern) {
        BandLayout bands = BandLayout.withWindow(Jobs.drawn(pattern.rule().toString(), 0, 0), WINDOW_ROWS);
        return UniverseOptions.DEFAULT
                .withEngine(Engine.DENSE)
                .withDevice(new Device.Gpu(Needs.gpu().index()))
                .withGpuMemory(bands.deviceBytes(WINDOW_ROWS));
    }

    @Override
    protected InteractiveUniverse open(Pattern pattern) {
        InteractiveUniverse stage = super.open(pattern);
        assertThat(stage.reason()).contains("in bands");
        return stage;
    }

    @Override
    protected List<String> grids() {
        return List.of(":T331,2001", ":C300,9001", ":P256,1800");
    }
}
