package dev.lockstep.life.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.analysis.AnalysisResult.Kind;
import dev.lockstep.life.cells.CellsBuilder;
import dev.lockstep.life.rule.RangeCount;
import dev.lockstep.life.rule.TestRules;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.life.rule.Weights;
import dev.lockstep.runtime.Monitor;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Analyses patterns under rules that are not 3×3 tables. Each expected value follows directly from its rule. */
class AnalyzerTest {
    /** Analyses a picture in which each digit is a cell's state. */
    private static AnalysisResult analyze(Transition rule, Topology grid, String... rows) {
        var cells = new CellsBuilder();
        for (int y = 0; y < rows.length; y++) {
            for (int x = 0; x < rows[y].length(); x++) {
                if (rows[y].charAt(x) != '.') {
                    cells.set(x - rows[y].length() / 2, y, rows[y].charAt(x) - '0');
                }
            }
        }
        return Analyzer.analyze(
                RunFactory.onOneThread(rule, Monitor.NONE).withGrid(grid),
                new AnalysisSubject(rule, cells.build(), 0, false),
                400);
    }

    /** A rule in which a cell is born if the cell {@code range} to its left is alive. Live cells all survive, or all die. */
    private static RangeCount copyFromTheLeft(int range, boolean survive) {
        var left = new Weights(range, (dx, dy) -> dx == -range && dy == 0 ? 1 : 0);
        return new RangeCount(left, 2, new RangeCount.Outcomes(sum -> sum == 1, _ -> survive));
    }

    @Test
    void anElectronInALoopOfEightWiresOscillatesWithPeriodEight() {
        AnalysisResult clock = analyze(TestRules.wireWorld(), Topology.UNBOUNDED, ".213.", "3...3", ".333.");
        assertThat(clock.kind()).isEqualTo(Kind.OSCILLATOR);
        assertThat(clock.period()).hasValue(8);
        assertThat(clock.apgcode()).isEmpty();
        assertThat(clock.objects()).isEmpty();
    }

    @Test
    void anElectronLeavesAnOpenWire() {
        AnalysisResult wire = analyze(TestRules.wireWorld(), Topology.UNBOUNDED, "21333");
        assertThat(wire.kind()).isEqualTo(Kind.STABILIZES);
        assertThat(wire.lifespan()).hasValue(5);
    }

    /** A side of 0 is the unbounded plane. Range 70 is too long for the sparse engine and for HashLife. */
    @ParameterizedTest
    @CsvSource({"2, 0", "5, 0", "70, 0", "3, 20", "70, 150"})
    void aSpaceshipMayMoveAsFarAsTheRangeInOneGeneration(int range, int side) {
        Topology grid = side == 0 ? Topology.UNBOUNDED : Topology.torus(side, side);
        AnalysisResult ship = analyze(copyFromTheLeft(range, false), grid, "11", "1.");
        assertThat(ship.kind()).isEqualTo(Kind.SPACESHIP);
        assertThat(ship.period()).hasValue(1);
        assertThat(ship.dx()).hasValue(range);
        assertThat(ship.apgcode()).isEqualTo(Optional.of("xq1_31").filter(_ -> side == 0 && range < 70));
    }

    @Test
    void aWaveThatFillsATorusMayAlsoMoveAsFarAsTheRange() {
        AnalysisResult wave = analyze(copyFromTheLeft(2, false), Topology.torus(7, 6), "1111...", "...1111", "1..1...");
        assertThat(wave.period()).hasValue(1);
        assertThat(wave.dx()).hasValue(2);
    }

    @Test
    void aLoneCellDiesUnderBoscosRule() {
        AnalysisResult cell = analyze(TestRules.bosco(), Topology.UNBOUNDED, "1");
        assertThat(cell.kind()).isEqualTo(Kind.DIES);
        assertThat(cell.lifespan()).hasValue(1);
    }

    @Test
    void linearGrowthIsFoundUnderARuleOfRangeTwo() {
        AnalysisResult line = analyze(copyFromTheLeft(2, true), Topology.UNBOUNDED, "1");
        assertThat(line.kind()).isEqualTo(Kind.GROWING);
        assertThat(line.reason()).contains("by 1 every 1");
    }
}
