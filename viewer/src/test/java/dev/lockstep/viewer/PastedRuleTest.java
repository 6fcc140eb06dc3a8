package dev.lockstep.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.viewer.protocol.Message;
import java.math.BigInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A rule that is pasted into the viewer needs no file, and lasts through everything that the page can do. */
class PastedRuleTest {
    private static final String DOT = "x = 1, y = 1, rule = Mine\nA!\n";

    /** Under this rule, a lone cell in state 1 takes the given state. */
    private static String rule(int result) {
        return "@RULE Mine\n@TABLE\nn_states:5\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0," + result + "\n";
    }

    private static Message form(String type, String rule) {
        return Message.of(type)
                .put("rule", rule)
                .put("width", 8)
                .put("height", 8)
                .put("edges", "klein")
                .put("density", 0)
                .put("engine", "auto");
    }

    private static void upload(ViewerFixture fixture, String text) throws Exception {
        var response = fixture.upload("name=pasted", text);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    }

    private static int stateAfterAStep(ViewerFixture fixture) throws Exception {
        fixture.send("step");
        return fixture.pattern().state(0, 0);
    }

    @Test
    void itSurvivesAChangeOfGridANewSoupAndOtherRules() throws Exception {
        try (var fixture = ViewerFixture.of("glider")) {
            upload(fixture, DOT + rule(2));
            assertThat(fixture.client.command(form("changeRule", "Mine")).text("detail"))
                    .isEqualTo("Mine:K8*,8");
            assertThat(stateAfterAStep(fixture)).isEqualTo(2);

            fixture.client.command(form("soup", "B3/S23"));
            fixture.client.command(form("soup", "Mine:P20,20"));
            assertThat(fixture.send("new").text("detail")).isEqualTo("Mine:P20,20");
            fixture.draw(0, 0);
            assertThat(stateAfterAStep(fixture)).isEqualTo(2);
        }
    }

    @Test
    void aRuleByItselfReplacesTheOneOfItsNameUntilThatIsUndone() throws Exception {
        try (var fixture = ViewerFixture.of("glider")) {
            upload(fixture, rule(2));
            upload(fixture, DOT);
            upload(fixture, rule(3));
            assertThat(stateAfterAStep(fixture)).isEqualTo(3);
            // The step and the change of rule are undone one after the other.
            fixture.send("undo");
            fixture.send("undo");
            fixture.client.command(form("changeRule", "Mine"));
            assertThat(stateAfterAStep(fixture)).isEqualTo(2);
        }
    }

    @Test
    void anyOfItsStatesCanBeDrawn() throws Exception {
        try (var fixture = ViewerFixture.of("glider")) {
            upload(fixture, DOT + rule(2));
            fixture.client.command(Message.of("flip")
                    .put("x", BigInteger.TWO)
                    .put("y", BigInteger.ZERO)
                    .put("state", 4));
            assertThat(fixture.pattern().state(2, 0)).isEqualTo(4);
        }
    }

    @Test
    void aFaultyOneIsRefusedWithItsLineAndChangesNothing() throws Exception {
        try (var fixture = ViewerFixture.of("glider")) {
            var response = fixture.upload("name=Mine.rule", rule(7));
            assertThat(response.statusCode()).isEqualTo(422);
            assertThat(response.body()).contains("Mine.rule:6: the state '7' is out of range");
            assertThat(fixture.send("sync").text("detail")).isEqualTo("B3/S23");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"RULEDOTEnjoy, all.\n", "RULEDOT#C [[ ZOOM 4 ]]\n", "o$!\nRULE"})
    void thePatternThatComesWithItIsOpened(String layout) throws Exception {
        try (var fixture = ViewerFixture.of("glider")) {
            upload(fixture, layout.replace("RULE", rule(2)).replace("DOT", DOT));
            assertThat(fixture.pattern().population()).isEqualTo(1);
            assertThat(stateAfterAStep(fixture)).isEqualTo(2);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Code: Select all\n\nRULE", "RULE# Have a go!", "```\nRULE```"})
    void theWordsAroundARuleAreNotTakenForAPattern(String layout) throws Exception {
        try (var fixture = ViewerFixture.of("glider")) {
            upload(fixture, layout.replace("RULE", rule(2).replace("@TABLE", "For example:\n" + DOT + "@TABLE")));
            assertThat(fixture.send("sync").text("detail")).isEqualTo("Mine");
            assertThat(fixture.pattern().population()).isEqualTo(5);
        }
    }

    @Test
    void anOldTableIsNamedAfterItsFile() throws Exception {
        try (var fixture = ViewerFixture.of("glider")) {
            var response = fixture.upload("name=Old.table", rule(2).replace("@RULE Mine\n@TABLE\n", ""));
            assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
            assertThat(fixture.send("sync").text("detail")).isEqualTo("Old");
        }
    }
}
