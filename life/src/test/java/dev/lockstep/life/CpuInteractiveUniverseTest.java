package dev.lockstep.life;

import dev.lockstep.runtime.Device;
import java.util.List;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the contract for drawing and editing on the CPU engines. */
@ParameterizedClass
@EnumSource(names = "AUTO", mode = EnumSource.Mode.EXCLUDE)
class CpuInteractiveUniverseTest extends InteractiveUniverseContract {
    private final Engine engine;

    CpuInteractiveUniverseTest(Engine engine) {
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
