package dev.lockstep.life.draw;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Needs;
import org.junit.jupiter.api.Test;

class CanvasSourceTest {
    @Test
    void theKernelCompiles() {
        assertThat(Needs.nvrtc().compile(GpuCanvas.source(), 75)).isNotEmpty();
    }
}
