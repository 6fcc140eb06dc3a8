package dev.lockstep.life;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests loading, stepping and closing a universe through the public API. */
class UniverseTest {
    private static final UniverseOptions ON_CPU = UniverseOptions.DEFAULT.withDevice(Device.CPU);

    @ParameterizedTest
    @CsvFileSource(resources = "/cases/expected.tsv", delimiter = '\t', numLinesToSkip = 1)
    void aSampleFileGivesItsExpectedResult(String name, int generations, String population, String size)
            throws IOException {
        Path sample = Path.of("src/test/resources/cases", name);
        if (population.equals("error")) {
            assertThatThrownBy(() -> Pattern.read(sample)).isInstanceOf(PatternFormatException.class);
            return;
        }
        try (var universe = Universe.of(Pattern.read(sample))) {
            universe.advance(generations);
            assertThat(universe.population()).hasToString(population);
            assertThat(universe.box().map(box -> box.width() + "x" + box.height()))
                    .contains(size);
        }
    }

    /** Published lifespans, with populations and boxes from bgolly 3.3. */
    @ParameterizedTest
    @CsvSource({"b2o$2o$bo!, 1103, 116, 501x525", "ob2o$3o$bo!, 148, 28, 61x50", "3o2$bo$bo$bo!, 243, 46, 35x28"})
    void aMethuselahEndsAsPublishedOnThePlaneAndOnALargeBoard(String rle, int generations, int population, String size)
            throws IOException {
        for (String rule : new String[] {"B3/S23", "B3/S23:P600,600"}) {
            try (var universe = Universe.of(Pattern.parse("x = 3, y = 3, rule = " + rule + "\n" + rle))) {
                universe.advance(generations);
                assertThat(universe.population()).isEqualTo(population);
                assertThat(universe.box().map(box -> box.width() + "x" + box.height()))
                        .contains(size);
            }
        }
    }

    @Test
    void aSnapshotKeepsTheNameAndCommentsAndCountsOnFromTheFilesGeneration() throws IOException {
        BigInteger far = BigInteger.TWO.pow(80);
        Pattern glider = Pattern.parse(
                "#CXRLE Pos=" + far + ",0 Gen=" + far + "\n#N Glider\n#C Small.\nx = 3, y = 3\nbo$2bo$3o!");
        try (var universe = Universe.of(glider)) {
            universe.advance(8);
            Pattern later = universe.snapshotAsync().join();
            assertThat(later.generation()).isEqualTo(far.add(BigInteger.valueOf(8)));
            assertThat(later.box().map(Box::x)).contains(far.add(BigInteger.TWO));
            assertThat(later.name()).contains("Glider");
            assertThat(later.comments()).containsExactly("Small.");
            assertThat(later.digest()).isEqualTo(universe.digest());
        }
    }

    @Test
    void aSoupGetsATorusUnlessTheRuleNamesAGrid() {
        var soup = new Soup(30, 20, 0.5, 1);
        try (var torus = Universe.of(soup, Rule.LIFE);
                var plane = Universe.of(soup, Rule.parse("B3/S23:T0,0"));
                var larger = Universe.of(soup, Rule.parse("B3/S23:P99,99"))) {
            assertThat(torus.rule()).hasToString("B3/S23:T30,20");
            assertThat(plane.rule()).hasToString("B3/S23");
            assertThat(torus.box()).contains(Box.of(-15, -10, 30, 20));
            assertThat(plane.digest()).isEqualTo(torus.digest()).isEqualTo(larger.digest());
        }
        assertThatThrownBy(() -> Universe.of(soup, Rule.parse("B3/S23:T29,0"))).hasMessageContaining("does not fit");
    }

    @Test
    void aBoardThatCannotFitIsRefusedWithTheNeedAndTheLimit() {
        assertThatThrownBy(() -> Universe.of(new Soup(2_000_000_000, 2_000_000_000, 0.5, 1), Rule.LIFE, ON_CPU))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContainingAll("needs 888.2 PiB", "is free");
        var soup = new Soup(8192, 8192, 0.5, 1);
        UniverseOptions capped = ON_CPU.withThreads(1).withMemory(20 << 20);
        Universe.of(soup, Rule.LIFE, capped).close();
        assertThatThrownBy(() -> Universe.of(soup, Rule.LIFE, capped.withPlannedSnapshot(true)))
                .hasMessageContainingAll(
                        "with its snapshot", "the limit is 20.0 MiB", Remedy.RAISE_MEMORY_LIMIT.advice());
    }

    @Test
    void misuseIsRefused() {
        var universe = Universe.of(new Soup(9, 9, 0.5, 1), Rule.LIFE, ON_CPU.withEngine(Engine.DENSE));
        assertThatThrownBy(() -> universe.advance(-1)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> universe.advance(BigInteger.TWO.pow(64), Monitor.NONE))
                .isInstanceOf(UnavailableException.class);
        universe.close();
        universe.close();
        assertThatThrownBy(universe::snapshot).hasMessageContaining("closed");
    }

    @Test
    @Tag("gpu")
    void aUniverseMovesToTheGpuOnceEnoughIsAskedOfIt() {
        Needs.gpu();
        var soup = new Soup(2048, 2048, 0.4, 3);
        Rule strobing = Rule.parse("B013/S2");
        try (var moving = Universe.of(soup, strobing);
                var fixed = Universe.of(soup, strobing, ON_CPU)) {
            moving.advance(5);
            assertThat(moving.device()).isEqualTo(Device.CPU);
            moving.advance(8000);
            assertThat(moving.device()).isEqualTo(Device.GPU);
            fixed.advance(8005);
            assertThat(moving.digest()).isEqualTo(fixed.digest());
        }
    }
}
