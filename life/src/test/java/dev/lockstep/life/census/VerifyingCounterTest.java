package dev.lockstep.life.census;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.census.cpu.CpuCounter;
import dev.lockstep.life.census.soup.SoupBatch;
import dev.lockstep.life.census.soup.SoupLayout;
import dev.lockstep.life.census.soup.SoupSymmetry;
import dev.lockstep.life.kernel.cpu.InstructionSet;
import dev.lockstep.life.rule.RuleParser;
import dev.lockstep.runtime.MismatchException;
import dev.lockstep.runtime.Monitor;
import org.junit.jupiter.api.Test;

/** Tests that verification notices a wrong count. */
class VerifyingCounterTest {
    @Test
    void oneObjectTooManyIsAMismatch() {
        var batch = new SoupBatch.Seeded("k", 10, 5, new SoupLayout(SoupSymmetry.C1, "k", false));
        try (var cpu = new CpuCounter(CensusContext.of(RuleParser.parse("B3/S23"), InstructionSet.best()), 1)) {
            var verifying = new VerifyingCounter(
                    cpu,
                    "a faulty engine",
                    (soups, request) -> cpu.start(soups, request).thenApply(results -> {
                        results.addObject("xs1_1", 12);
                        return results;
                    }));
            assertThatThrownBy(() -> verifying
                            .start(batch, new SoupCounter.Request(0, Monitor.NONE))
                            .join())
                    .cause()
                    .isInstanceOf(MismatchException.class)
                    .hasMessage(
                            "in soups 10 to 14 of root 'k' the census found 0 of xs1_1, and a faulty engine found 1");
        }
    }
}
