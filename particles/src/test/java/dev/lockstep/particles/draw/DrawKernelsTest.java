package dev.lockstep.particles.draw;

import dev.lockstep.runtime.Needs;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Compiles the drawing kernels, which needs no GPU. */
class DrawKernelsTest {
    @Test
    void theKernelsCompile() {
        Needs.everyKernelCompiles(GpuParticleCanvas.class, _ -> List.of(GpuParticleCanvas.source()));
    }
}
