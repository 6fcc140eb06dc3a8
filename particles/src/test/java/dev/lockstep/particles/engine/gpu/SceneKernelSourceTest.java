package dev.lockstep.particles.engine.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.particles.Emitter;
import dev.lockstep.particles.Layout;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.Plans;
import dev.lockstep.particles.RandomScenes;
import dev.lockstep.particles.Range;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Shape;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.cuda.KernelSource;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compiles the kernels for many kinds of scene, which needs no GPU. */
class SceneKernelSourceTest {
    private static SimulationPlan plan(Scene scene) {
        return Plans.of(scene, 0);
    }

    @ParameterizedTest
    @CsvSource({"0, SOA, false", "3, AOS, true", "6, SOA, true", "15, FLOAT4, false"})
    void everyKindOfSceneCompiles(int seed, Layout layout, boolean oldest) {
        int architecture = oldest ? Math.max(61, Needs.nvrtc().architectures().getFirst()) : 90;
        assertThat(Needs.nvrtc().compile(SceneKernelSource.of(plan(RandomScenes.of(seed)), layout), architecture))
                .isNotEmpty();
    }

    @Test
    void aSceneWithNoPartsCompilesAndHoldsNoNameOfAUsers() {
        KernelSource source = SceneKernelSource.of(
                plan(Scene.builder().attribute("*/ #error zebra", 1).build()), Layout.FLOAT4);
        assertThat(source.headers().values()).noneMatch(text -> text.contains("zebra"));
        assertThat(Needs.nvrtc().compile(source, 75)).isNotEmpty();
    }

    @Test
    void anEmitterOfParticlesThatNeverDieCompilesBesideOneWhoseParticlesDo() {
        Emitter endless = Emitter.of(new Shape.Point()).withBurst(1);
        Scene scene = Scene.builder()
                .add(endless)
                .add(endless.withAttribute(Particle.LIFETIME, Range.of(1)))
                .build();
        assertThat(Needs.nvrtc().compile(SceneKernelSource.of(plan(scene), Layout.SOA), 75))
                .isNotEmpty();
    }

    @Test
    void everyKernelCompilesForDesktopGpus() {
        Needs.everyKernelCompiles(
                SceneKernelSource.class, _ -> List.of(SceneKernelSource.of(plan(RandomScenes.of(7)), Layout.SOA)));
    }
}
