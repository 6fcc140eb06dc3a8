package dev.lockstep.life.view;

import dev.lockstep.life.Engine;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.runtime.Device;
import java.util.List;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(names = "AUTO", mode = EnumSource.Mode.EXCLUDE)
class CpuStagesTest extends StageContract {
    private final Engine engine;

    CpuStagesTest(Engine engine) {
        this.engine = engine;
    }

    @Override
    protected UniverseOptions options(Pattern pattern) {
        return UniverseOptions.DEFAULT.withEngine(engine).withDevice(Device.CPU).withThreads(3);
    }

    @Override
    protected List<String> grids() {
        return switch (engine) {
            case DENSE -> List.of(":T331,197", ":P256,128", ":K150*,301");
            case HASHLIFE -> List.of("");
            default -> List.of("", ":T331,197", ":P0,90");
        };
    }
}
