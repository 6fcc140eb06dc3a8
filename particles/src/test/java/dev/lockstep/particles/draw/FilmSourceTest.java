package dev.lockstep.particles.draw;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Needs;
import org.junit.jupiter.api.Test;

class FilmSourceTest {
    @Test
    void theKernelsCompile() {
        assertThat(Needs.nvrtc().compile(GpuFilm.source(), 75)).isNotEmpty();
    }
}
