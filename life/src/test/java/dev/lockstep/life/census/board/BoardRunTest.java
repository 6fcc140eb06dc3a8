package dev.lockstep.life.census.board;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.Engine;
import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.analysis.EngineRun;
import dev.lockstep.life.analysis.RunFactory;
import dev.lockstep.life.census.CensusContext;
import dev.lockstep.life.kernel.cpu.InstructionSet;
import dev.lockstep.life.rule.RuleParser;
import dev.lockstep.runtime.Monitor;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Tests the census's board against the reference engine, with each kernel and each shape of window. */
class BoardRunTest {
    static Stream<Arguments> cases() {
        Stream<Arguments> circuits = Stream.of(InstructionSet.WORDS, InstructionSet.AVX2, InstructionSet.AVX512)
                .filter(InstructionSet::isAvailable)
                .flatMap(set -> Stream.of("B3/S23", "B2-ak3ai/S12a", "B2/S34H", "345/2/4", "23/34/11")
                        .map(rule -> Arguments.of(rule, set)));
        Stream<Arguments> ranges = Stream.of(
                        "r2b7t8s6t10",
                        "g4r3b9t14s9t20",
                        "r5b34t45s34t58",
                        "r7b63t86s63t108",
                        "R10,C0,M1,S123..212,B123..170,NM",
                        "R14,C0,M1,S230..400,B230..320,NM")
                .map(rule -> Arguments.of(rule, InstructionSet.best()));
        return Stream.concat(circuits, ranges);
    }

    private static CellSet randomCells(SplittableRandom random, int side, int states) {
        // The squares lie across the borders of pages, and some beyond those that are found in an array.
        int left = random.nextInt(-70, 70) + (random.nextBoolean() ? 0 : 8192 - side);
        int top = random.nextInt(-70, 70);
        var builder = new CellSet.Builder(side * side);
        for (int i = 0; i < side * side; i++) {
            if (random.nextInt(100) < 45) {
                builder.add(left + i % side, top + i / side, random.nextInt(8) == 0 ? random.nextInt(1, states) : 1);
            }
        }
        return builder.build();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void itStepsAndRecordsTheEnvelopeAsTheReferenceEngineDoes(String name, InstructionSet set) {
        CensusContext context = CensusContext.of(RuleParser.parse(name), set);
        RunFactory reference = context.runFactory(Monitor.NONE).withEngine(Engine.REFERENCE);
        BoardRun run = context.newBoard();
        var random = new SplittableRandom(1);
        for (int trial = 0; trial < 4; trial++) {
            CellSet start = randomCells(
                    random, random.nextInt(40, 80), context.spec().transition().states());
            var envelope = new CellSet.Builder(1);
            CellSet cells = start;
            try (EngineRun expected = reference.open(start.toCells(), 0)) {
                for (int generation = 0; generation < 18; generation++) {
                    expected.advance(1);
                    CellSet next = expected.shape().orElseThrow();
                    assertThat(context.rule().step(cells)).isEqualTo(next);
                    IntStream.range(0, next.size()).forEach(i -> envelope.add(next.x(i), next.y(i), 1));
                    cells = next;
                }
            }
            run.start(start, Monitor.NONE).advance(18);
            assertThat(run.list()).isEqualTo(cells);
            assertThat(run.population()).isEqualTo(cells.size());
            assertThat(run.start(start, Monitor.NONE).advanceWithEnvelope(18)).hasValue(envelope.build());
            assertThat(run.list()).isEqualTo(cells);
        }
    }

    @Test
    void removingSpaceshipsChangesNoCell() {
        CensusContext context = CensusContext.of(RuleParser.parse("B3/S23"), InstructionSet.best());
        BoardRun run = context.newBoard();
        var random = new SplittableRandom(2);
        for (int trial = 0; trial < 40; trial++) {
            CellSet start = randomCells(random, 30, 2);
            run.start(start, Monitor.NONE).advance(3000);
            CellSet cells = run.list();
            assertThat(cells)
                    .isEqualTo(CellSet.of(context.runFactory(Monitor.NONE).after(start.toCells(), 0, 3000)));
            assertThat(run.population()).isEqualTo(cells.size());
            context.newProver().prove(run, 64).ifPresent(ash -> {
                assertThat(ash.at(3000)).isEqualTo(cells);
                ash.forEachOrbit(context.ships()::learn);
            });
        }
        assertThat(context.ships().phases()).hasSizeGreaterThanOrEqualTo(16);
    }
}
