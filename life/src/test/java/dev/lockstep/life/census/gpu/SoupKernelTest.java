package dev.lockstep.life.census.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.census.BatchRange;
import dev.lockstep.life.census.CensusContext;
import dev.lockstep.life.census.SoupCounter;
import dev.lockstep.life.census.SoupResults;
import dev.lockstep.life.census.SoupSymmetry;
import dev.lockstep.life.census.cpu.CpuCounter;
import dev.lockstep.life.rule.CircuitTransition;
import dev.lockstep.life.rule.RuleParser;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.KernelSource;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SoupKernelTest {
    private static final RuleSpec LIFE = RuleParser.parse("B3/S23");

    @Test
    void itCompilesForDesktopCards() {
        KernelSource source = SoupKernel.source((CircuitTransition) LIFE.transition());
        Needs.everyKernelCompiles(SoupKernel.class, _ -> List.of(source));
    }

    /** Cards before sm_80 sum over a warp by shuffles. The later batches meet known ships and common clusters. */
    @Tag("gpu")
    @Tag("sanitizer")
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itCountsMostSoupsItselfAndAsTheCpuDoes(boolean oldCard) {
        Gpu card = Needs.gpu();
        CensusContext culture = CensusContext.of(LIFE);
        KernelSource source = SoupKernel.source((CircuitTransition) LIFE.transition());
        var order = new SoupCounter.Order(Long.MAX_VALUE, Monitor.NONE);
        try (var cpu = new CpuCounter(culture, 2);
                var gpu = new GpuCounter(card, oldCard ? source.with("PLAIN_SHUFFLES", 1) : source, culture, cpu)) {
            for (int first = 0; first < 600; first += 200) {
                var batch = new BatchRange("kernel", SoupSymmetry.C1, first, 200);
                SoupResults expected = cpu.start(batch, order).join();
                assertThat(gpu.start(batch, order).join().counts()).isEqualTo(expected.counts());
            }
            assertThat(gpu.shareLeftToTheCpu()).isLessThan(0.05);
        }
    }
}
