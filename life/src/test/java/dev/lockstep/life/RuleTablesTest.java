package dev.lockstep.life;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.rule.CircuitTransition;
import dev.lockstep.life.rule.DecisionDiagram;
import dev.lockstep.life.rule.Symmetry;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Sampled;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/** Tables and trees compile to what they say, which is also what bgolly makes of them. */
class RuleTablesTest {
    private static final int SEEDS = Integer.getInteger("lockstep.seeds", 1);
    private static final List<String> KINDS = RandomTable.KINDS;

    @TempDir
    Path folder;

    static Rule rule(String text) {
        return Rule.read(new ByteArrayInputStream(text.getBytes(UTF_8)), "Test.rule", ReadOptions.DEFAULT);
    }

    private static String table(int states, String neighbourhood, String symmetry, String body) {
        return "@RULE Test\n@TABLE\nn_states:" + states + "\nneighborhood:" + neighbourhood + "\nsymmetries:" + symmetry
                + "\n" + body;
    }

    private static String anyState(int states, String names) {
        String all = IntStream.range(0, states).mapToObj(String::valueOf).collect(joining(",", "={", "}\n"));
        return names.chars().mapToObj(name -> "var " + (char) name + all).collect(joining());
    }

    private static int next(Transition transition, int... square) {
        int[][] rows = {
            Arrays.copyOfRange(square, 0, 3), Arrays.copyOfRange(square, 3, 6), Arrays.copyOfRange(square, 6, 9)
        };
        return transition.next(0, rows, 1, 1);
    }

    @ParameterizedTest
    @FieldSource("KINDS")
    @Sampled(oneIn = 4)
    void aRandomTableGivesItsFirstMatch(String kind) {
        var random = new SplittableRandom(kind.hashCode());
        for (int round = 0; round < SEEDS; round++) {
            for (int states : new int[] {2, 3, 5, 40, 256}) {
                var table = new RandomTable(kind, states, 8, random.nextLong());
                Transition compiled = rule(table.text("Test")).spec().transition();
                int changed = 0;
                for (int sample = 0; sample < 80; sample++) {
                    int[] square = table.likelySquare(random);
                    int expected = table.next(square);
                    changed += expected == square[4] ? 0 : 1;
                    assertThat(next(compiled, square))
                            .as(() -> Arrays.toString(square) + " under\n" + table.text("Test"))
                            .isEqualTo(expected);
                }
                assertThat(changed).as("cells that change").isGreaterThanOrEqualTo(states > 5 ? 1 : 0);
            }
        }
    }

    @ParameterizedTest
    @FieldSource("KINDS")
    void aRandomTableRunsAsInBgolly(String kind) throws IOException {
        var random = new SplittableRandom(kind.hashCode() + 1);
        for (int round = 0; round < SEEDS; round++) {
            var table = new RandomTable(kind, 2 + (KINDS.indexOf(kind) + round) % 4, 10, random.nextLong());
            runsAsInBgolly(table.text("Test"), table.states, random);
        }
    }

    @ParameterizedTest
    @CsvSource({"2, 8", "3, 4", "5, 8", "24, 4"})
    void aRandomTreeRunsAsInBgolly(int states, int neighbours) throws IOException {
        var random = new SplittableRandom(states);
        int width = 4;
        for (int round = 0; round < SEEDS; round++) {
            List<String> nodes = new ArrayList<>();
            for (int depth = 1; depth <= neighbours + 1; depth++) {
                int below = nodes.size() - width;
                for (int node = 0; node < (depth > neighbours ? 1 : width); node++) {
                    int[] edges = (depth == 1
                                    ? random.ints(states, 0, states)
                                    : random.ints(states, below, below + width))
                            .toArray();
                    // The first edges of the first nodes are the path of empty space.
                    edges[0] = node == 0 ? Math.max(below, 0) : edges[0];
                    nodes.add(Arrays.stream(edges).mapToObj(String::valueOf).collect(joining(" ", depth + " ", "\n")));
                }
            }
            runsAsInBgolly(
                    "@RULE Test\n@TREE\nnum_states=" + states + "\nnum_neighbors=" + neighbours + "\nnum_nodes="
                            + nodes.size() + "\n" + String.join("", nodes),
                    states,
                    random);
        }
    }

    /** Bgolly reads the files that Lockstep writes, so this checks those too. */
    private void runsAsInBgolly(String text, int states, SplittableRandom random) throws IOException {
        Files.writeString(folder.resolve("Test.rule"), text);
        String soup = IntStream.range(0, 40)
                .mapToObj(_ -> random.ints(40, 0, states + 1)
                        .mapToObj(state -> state % states == 0 ? "." : Character.toString('A' + state - 1))
                        .collect(joining()))
                .collect(joining("$\n", "x = 40, y = 40, rule = Test\n", "!\n"));
        Pattern start = Pattern.read(Files.writeString(folder.resolve("soup.rle"), soup));
        Path saved = folder.resolve(random.nextBoolean() ? "saved.mc" : "saved.rle");
        start.write(saved);
        try (var universe = Universe.of(
                start, UniverseOptions.DEFAULT.withDevice(Device.CPU).withEngine(Engine.REFERENCE))) {
            universe.advance(4);
            assertThat(universe.digest())
                    .as(text)
                    .isEqualTo(Golly.runTable(saved, 4, folder).digest());
        }
    }

    @Test
    void everyRuleThatComesWithGollyLoadsWithoutAWarning() throws IOException {
        Golly.require();
        List<String> warnings = new ArrayList<>();
        var options = ReadOptions.DEFAULT.withRuleFolders(List.of(Golly.RULES)).withWarnings(warnings::add);
        try (var files = Files.list(Golly.RULES)) {
            List<Rule> rules = files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".rule"))
                    .map(name -> Rule.parse(name.replace(".rule", ""), options))
                    .toList();
            assertThat(rules).hasSizeGreaterThan(40).contains(Rule.LIFE, Rule.parse("/2/3"), Rule.parse("WireWorld"));
        }
        assertThat(warnings).isEmpty();
    }

    @Test
    void wireWorldFollowsItsDefinitionOnEveryNeighbourhood() {
        Transition wireWorld = Rule.parse("wireworld").spec().transition();
        int[] square = new int[9];
        assertThat(IntStream.range(0, 1 << 18).filter(bits -> {
                    Arrays.setAll(square, cell -> bits >> (2 * cell) & 3);
                    long heads =
                            Arrays.stream(square).filter(state -> state == 1).count();
                    int expected =
                            square[4] == 0 ? 0 : square[4] < 3 ? square[4] + 1 : heads == 1 || heads == 2 ? 1 : 3;
                    return next(wireWorld, square) != expected;
                }))
                .isEmpty();
    }

    @Test
    void variablesOf256StatesAreNotExpanded() {
        // Expanding this would give 256^4 transitions.
        Transition pairs = rule(table(256, "Moore", "none", anyState(256, "abcd") + "1,a,a,b,b,c,c,d,d,2"))
                .spec()
                .transition();
        assertThat(next(pairs, 9, 200, 200, 9, 1, 7, 255, 255, 7)).isEqualTo(2);
        assertThat(next(pairs, 9, 200, 200, 8, 1, 7, 255, 255, 7)).isEqualTo(1);
        // The variable takes its first listed value that any neighbour has.
        Transition least = rule(table(256, "Moore", "permute", anyState(256, "abcdefgh") + "1,a,b,c,d,e,f,g,h,d"))
                .spec()
                .transition();
        assertThat(next(least, 90, 200, 31, 255, 1, 77, 45, 32, 100)).isEqualTo(31);
    }

    @Test
    void aDiagramIsReduced() {
        var diagram = (DecisionDiagram) rule(table(3, "vonNeumann", "permute", anyState(3, "abc") + "0,1,a,b,c,2"))
                .spec()
                .transition();
        // After the centre, a node stands for each result that is settled, and one for "no 1 has been seen yet".
        assertThat(IntStream.range(0, 5).map(input -> diagram.layer(input).length / 3))
                .containsExactly(1, 3, 3, 3, 3);
    }

    @ParameterizedTest
    @CsvSource({
        "none, '0,1,0,0,0,2', true, false, false",
        "none, '0,1,1,0,0,2', false, false, false",
        "none, '0,1,0,1,0,2', true, true, false",
        "none, '0,1,2,0,0,2;0,0,1,2,0,2;0,0,0,1,2,2;0,2,0,0,1,2', false, false, true",
        "rotate4, '0,1,2,0,0,2', false, false, true",
        "rotate4, '0,1,1,0,0,2', true, true, true",
        "reflect_horizontal, '0,1,2,0,0,2', true, false, false"
    })
    void aDiagramHasTheSymmetriesOfItsFunction(String symmetry, String rows, boolean x, boolean y, boolean turns) {
        Transition transition = rule(table(3, "vonNeumann", symmetry, rows.replace(';', '\n')))
                .spec()
                .transition();
        assertThat(List.of(Symmetry.MIRROR_X, Symmetry.MIRROR_Y, Symmetry.CLOCKWISE))
                .map(transition::has)
                .containsExactly(x, y, turns);
    }

    @Test
    void aTableOfTwoStatesIsACircuitAndHasACensus() {
        Rule life = rule(table(
                2,
                "Moore",
                "permute",
                anyState(2, "abcdefgh") + "a,1,1,1,0,0,0,0,0,1\n1,1,1,0,0,0,0,0,0,1\n1,a,b,c,d,e,f,g,h,0"));
        assertThat(life.spec().transition()).isInstanceOf(CircuitTransition.class);
        var options = SoupSearchOptions.DEFAULT.withDevice(Device.CPU);
        var soups = new SoupRange("k_table", 0, 20);
        try (var fromTable = SoupSearch.of(life, "C1", options);
                var fromNotation = SoupSearch.of(Rule.LIFE, "C1", options)) {
            assertThat(fromTable.count(soups)).isEqualTo(fromNotation.count(soups));
        }
    }

    @Test
    void aTableWhoseDiagramWouldBeHugeIsRefused() {
        // The diagram would have to remember four cells of 256 states.
        assertThatThrownBy(() -> rule(table(256, "Moore", "none", anyState(256, "abcd") + "1,a,b,c,d,a,b,c,d,2")))
                .isInstanceOf(RuleException.class)
                .hasMessage("Test.rule:2: the rule is too large: its decision diagram would pass the limit of 256 MiB");
    }
}
