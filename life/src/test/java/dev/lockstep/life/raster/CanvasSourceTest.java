package dev.lockstep.life.raster;

import dev.lockstep.runtime.Needs;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Checks that the canvas's kernel compiles, which needs no GPU. */
class CanvasSourceTest {
    @Test
    void theKernelCompiles() {
        Needs.everyKernelCompiles(GpuCanvas.class, _ -> List.of(GpuCanvas.source()));
    }
}
