package dev.lockstep.particles.draw;

import dev.lockstep.runtime.Needs;
import java.util.List;
import org.junit.jupiter.api.Test;

class FilmSourceTest {
    @Test
    void theKernelsCompile() {
        Needs.everyKernelCompiles(GpuFilm.class, _ -> List.of(GpuFilm.source()));
    }
}
