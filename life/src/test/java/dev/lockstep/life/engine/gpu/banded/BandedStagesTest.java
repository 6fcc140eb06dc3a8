package dev.lockstep.life.engine.gpu.banded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.Engine;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.life.engine.Jobs;
import dev.lockstep.life.view.Stage;
import dev.lockstep.life.view.StageContract;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Needs;
import java.util.List;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
@Tag("sanitizer")
class BandedStagesTest extends StageContract {
    private static final int WINDOW_ROWS = 100;

    @Override
    protected UniverseOptions options(Pattern pattern) {
        Bands bands = Bands.withWindow(Jobs.drawn(pattern.rule().toString(), 0, 0), WINDOW_ROWS);
        return UniverseOptions.DEFAULT
                .withEngine(Engine.DENSE)
                .withDevice(new Device.Gpu(Needs.gpu().index()))
                .withGpuMemory(bands.deviceBytes(WINDOW_ROWS));
    }

    @Override
    protected Stage open(Pattern pattern) {
        Stage stage = super.open(pattern);
        assertThat(stage.reason()).contains("in bands");
        return stage;
    }

    @Override
    protected List<String> grids() {
        return List.of(":T331,2001", ":C300,9001", ":P256,1800");
    }
}
