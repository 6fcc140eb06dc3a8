package dev.lockstep.life.engine;

import static dev.lockstep.life.rule.RandomDiagrams.Shape.HEXAGONAL;
import static dev.lockstep.life.rule.RandomDiagrams.Shape.MOORE;
import static dev.lockstep.life.rule.RandomDiagrams.Shape.ONE_DIMENSIONAL;
import static dev.lockstep.life.rule.RandomDiagrams.Shape.VON_NEUMANN;
import static org.junit.jupiter.api.Named.named;

import dev.lockstep.life.cells.CellsBuilder;
import dev.lockstep.life.rule.DecisionDiagram;
import dev.lockstep.life.rule.RandomDiagrams;
import dev.lockstep.life.rule.TestRules;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares the three fast engines of a device with the reference, under decision diagrams of every size. */
public abstract class DiagramContract {
    protected abstract Stepper dense(Job job);

    protected abstract Stepper sparse(Job job);

    protected abstract Stepper hashLife(Job job);

    /** The first four become circuits. The others become tables, of which the last two are too large for shared memory. */
    public static List<Named<DecisionDiagram>> diagrams() {
        return List.of(
                named("WireWorld", TestRules.wireWorld()),
                named("2 states", RandomDiagrams.chaotic(2, MOORE, 5, 1)),
                named("5 states that count", RandomDiagrams.counting(5, HEXAGONAL, 2)),
                named("64 states that count", RandomDiagrams.counting(64, VON_NEUMANN, 3)),
                named("3 states", RandomDiagrams.calm(3, MOORE, 40, 4)),
                named("8 states", RandomDiagrams.calm(8, VON_NEUMANN, 60, 5)),
                named("13 states", RandomDiagrams.chaotic(13, HEXAGONAL, 20, 6)),
                named("100 states", RandomDiagrams.chaotic(100, ONE_DIMENSIONAL, 30, 7)),
                named("29 states", RandomDiagrams.calm(29, VON_NEUMANN, 400, 8)),
                named("256 states", RandomDiagrams.calm(256, MOORE, 1000, 9)));
    }

    /** A job with a rectangle of cells in all of a rule's states, of which a third are empty. */
    protected static Job soup(DecisionDiagram rule, String grid, int width, int height) {
        var random = new SplittableRandom(rule.states());
        var cells = new CellsBuilder();
        for (int i = 0; i < width * height; i++) {
            int state = random.nextInt(3) == 0 ? 0 : random.nextInt(1, rule.states());
            cells.set(i % width - width / 2, i / width - height / 2, state);
        }
        return Jobs.under(rule, Jobs.of("B3/S23" + grid, new InitialState.Given(cells.build()), 0, 3));
    }

    private static void compare(Job job, Function<Job, Stepper> open) {
        FastStepperContract.compare(job, "on " + job.topology(), open, 1, 2, 16, 21);
    }

    @ParameterizedTest
    @MethodSource("diagrams")
    void aDenseBoardEqualsTheReference(DecisionDiagram rule) {
        compare(soup(rule, ":T131,75", 131, 75), this::dense);
        compare(soup(rule, ":P70,140", 30, 140), this::dense);
    }

    @ParameterizedTest
    @MethodSource("diagrams")
    void sparseTilesEqualTheReference(DecisionDiagram rule) {
        compare(soup(rule, "", 70, 50), this::sparse);
        compare(soup(rule, ":P100,70", 90, 30), this::sparse);
    }

    @ParameterizedTest
    @MethodSource("diagrams")
    void hashLifeEqualsTheReference(DecisionDiagram rule) {
        compare(soup(rule, "", 70, 50), this::hashLife);
    }
}
