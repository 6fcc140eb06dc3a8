package dev.lockstep.life;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A malformed rule is refused with its line and the cause, and no damage does anything worse. */
class BadRuleFilesTest {
    private static final int FUZZ_ROUNDS = Integer.getInteger("lockstep.fuzz.rounds", 1500);
    private static final String HEAD = "@TABLE;n_states:3;neighborhood:vonNeumann;symmetries:none;";
    private static final String TREE_HEAD = "@TREE;num_states=2;num_neighbors=4;num_nodes=5;";
    private static final String TREE = TREE_HEAD + "1 0 1;2 0 0;3 1 1;4 2 2;5 3 3";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "@TABLE;n_states:257 | 3: n_states must be from 2 to 256, not '257'",
                "@TABLE;n_states:99999999999999999999 | 3: n_states must be from 2 to 256",
                "@TABLE;n_states:3;neighborhood:Margolus | 4: the neighborhood must be vonNeumann, Moore",
                "@TABLE;n_states:3;neighbourhood:Moore | 4: 'neighbourhood' is not one of the settings",
                "@TABLE;symmetries:none | 3: the neighborhood must come before the symmetries",
                "@TABLE;neighborhood:hexagonal;symmetries:rotate4 | 4: the symmetries of the hexagonal neighborhood are none,",
                "@TABLE;neighborhood:Moore;symmetries:none;var a={0} | 5: there is no 'n_states:' line before the first variable",
                "@TABLE;n_states:3;neighborhood:Moore | 2: there is no 'symmetries:' line in the table",
                HEAD + "var a={} | 6: a variable is written like",
                HEAD + "var a={0,3} | 6: the state '3' is out of range, since n_states is 3",
                HEAD + "var a={b} | 6: 'b' is neither a state nor a variable that is defined above",
                HEAD
                        + ";0,1,0,0,1 | 7: a transition of the vonNeumann neighborhood has 6 entries (C,N,E,S,W,C'), but this one has 5",
                HEAD + "01001 | 6: a transition of the vonNeumann neighborhood has 6 entries",
                HEAD + "090001 | 6: the state '9' is out of range",
                HEAD + "0,-1,0,0,0,1 | 6: '-1' is neither a state nor a variable",
                HEAD + "var a={1,2};0,1,0,0,0,a | 7: the new state is the variable 'a', which has no single value",
                HEAD + "010001;n_states:4 | 7: n_states cannot change",
                HEAD + "000002 | 2: the rule turns an empty cell with empty neighbours into state 2",
                "@TREE;num_states=1 | 3: num_states must be from 2 to 256",
                "@TREE;num_neighbors=6 | 3: num_neighbors must be 4 or 8",
                "@TREE;num_states=2;1 0 1 | 4: there is no 'num_neighbors=' line before the first node",
                TREE_HEAD + "1 0 2 | 6: the state 2 is out of range",
                TREE_HEAD + "1 0 | 6: a node has its depth and 2 numbers, one for each state, but this one has 1",
                TREE_HEAD + "1 0 x | 6: 'x' is not a number",
                TREE_HEAD + "6 0 0 | 6: a node's depth must be from 1 to 5",
                TREE_HEAD + "1 0 1;2 0 1 | 7: node 1 refers to node 1, which is not defined before it",
                TREE_HEAD + "1 0 1;3 0 0 | 7: a node of depth 3 refers to nodes of depth 2, but node 0 has depth 1",
                TREE_HEAD + "1 0 1 | 6: num_nodes is 5, but the tree ends after 1 nodes",
                TREE_HEAD + "1 0 1;2 0 0;3 1 1;4 2 2;4 2 2 | 10: the last node is the root, so its depth must be 5",
                TREE + ";5 3 3 | 11: num_nodes is 5, but there are more nodes"
            })
    void aFaultIsReportedWithItsLine(String body, String message) {
        String text = "@RULE Test\n" + body.replace(';', '\n');
        assertThatThrownBy(() -> RuleTablesTest.rule(text))
                .isInstanceOf(RuleException.class)
                .hasMessageStartingWith("Test.rule:" + message);
        int line = Integer.parseInt(message.split(":", 2)[0]);
        assertThatThrownBy(() -> Pattern.parse("x = 1, y = 1, rule = Test\no!\n" + text))
                .isInstanceOf(PatternFormatException.class)
                .hasMessageStartingWith("<text>:" + (line + 2) + ":" + message.split(":", 2)[1]);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                HEAD + "0,1,0,0,0,1,2 | 8: a transition of the vonNeumann neighborhood has 6 entries",
                HEAD
                        + "010001;symmetries:rotate4 | 9: as in Golly, these symmetries also apply to the transitions above",
                HEAD + "@COLORS;1 255 0 | 9: this line is ignored"
            })
    void whatGollyDropsSilentlyGivesAWarning(String body, String warning) throws IOException {
        List<String> warnings = new ArrayList<>();
        Pattern.parse(
                "x = 1, y = 1, rule = Test\no!\n@RULE Test\n" + body.replace(';', '\n'),
                ReadOptions.DEFAULT.withWarnings(warnings::add));
        assertThat(warnings).singleElement().asString().startsWith("<text>:" + warning);
    }

    @Test
    void damagedRulesAreRefusedOrSurviveSaving() throws IOException {
        String looks = "\n@COLORS\n0 1 2 3\n0 0 255 255 0 0\n@NAMES\n1 one\n@ICONS\ncircles\n";
        List<String> pieces = List.of(
                "\n",
                "\r",
                ",",
                " ",
                "\t",
                "#",
                "@",
                "{",
                "}",
                "=",
                ":",
                "-",
                "0",
                "1",
                "2",
                "7",
                "255",
                "256",
                "4294967297",
                "a",
                "b",
                "var ",
                "var a={",
                "\n@TABLE\n",
                "\n@TREE\n",
                "\n@RULE Test\n",
                "\n@RULE \n",
                "\n@COLORS\n",
                "\n@NAMES\n",
                "\nsymmetries:permute\n",
                "\nn_states:9\n",
                "\nnum_states=3\n",
                "\n```\n",
                "[/code]",
                "[code]",
                "\u0000",
                "\u00A0",
                "\u001B",
                "\uFEFF",
                "é",
                "\nx = 1, y = 1\n",
                "\n#@ ",
                "\n#@ built-in Test\n",
                "!",
                "../");
        var random = new SplittableRandom(22);
        int accepted = 0;
        for (int round = 0; round < FUZZ_ROUNDS; round++) {
            String kind = RandomTable.KINDS.get(random.nextInt(RandomTable.KINDS.size()));
            String rule = round % 3 == 0
                    ? "@RULE Test\n" + TREE.replace(';', '\n')
                    : new RandomTable(kind, random.nextInt(2, 5), 2, random.nextLong()).text("Test");
            var text = new StringBuilder("x = 2, y = 1, rule = Test\n2A!\n" + rule + looks);
            for (int edits = random.nextInt(1, 4); edits > 0; edits--) {
                int at = random.nextInt(text.length());
                String piece = random.nextInt(4) == 0 ? "" : pieces.get(random.nextInt(pieces.size()));
                text.replace(at, at + (random.nextBoolean() ? 0 : random.nextInt(6)), piece);
            }
            accepted += isAccepted(text.toString(), round % 2 == 0 ? Format.RLE : Format.MACROCELL) ? 1 : 0;
        }
        assertThat(accepted).isBetween(FUZZ_ROUNDS / 10, FUZZ_ROUNDS * 9 / 10);
    }

    private static boolean isAccepted(String text, Format format) throws IOException {
        Pattern pattern;
        try {
            pattern = Pattern.parse(text);
        } catch (PatternFormatException e) {
            assertThat(e.getMessage()).as(text).matches("<text>:[0-9]+: \\P{Cc}+");
            return false;
        }
        var saved = new ByteArrayOutputStream();
        pattern.write(saved, format);
        Pattern again = Pattern.parse(saved.toString(StandardCharsets.UTF_8));
        assertThat(again.rule()).as(text).isEqualTo(pattern.rule());
        assertThat(again.digest()).as(text).isEqualTo(pattern.digest());
        for (int state = 0; state < pattern.rule().states(); state++) {
            assertThat(again.rule().stateColour(state))
                    .as(text)
                    .isEqualTo(pattern.rule().stateColour(state));
            assertThat(again.rule().stateName(state))
                    .as(text)
                    .isEqualTo(pattern.rule().stateName(state));
        }
        return true;
    }
}
