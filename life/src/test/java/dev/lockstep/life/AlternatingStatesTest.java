package dev.lockstep.life;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.engine.Jobs;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Needs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Alternating rules with a suffix must equal their two rules, run one generation at a time. */
class AlternatingStatesTest {
    private static final List<String> RULES = List.of("B3/S23", "B36/S125");
    private static final int GENERATIONS = 21;

    @ParameterizedTest
    @ValueSource(strings = {"History", "Super", "Super:T70,45", "Investigator", "Investigator:K40*,40"})
    void onTheCpu(String ending) throws IOException {
        compare(ending, Device.CPU);
    }

    @Tag("gpu")
    @ParameterizedTest
    @ValueSource(strings = {"History", "Super", "Super:T70,45", "Investigator", "Investigator:K40*,40"})
    void onTheGpu(String ending) throws IOException {
        Needs.gpu();
        compare(ending, Device.GPU);
    }

    private static void compare(String ending, Device device) throws IOException {
        var random = new SplittableRandom(5);
        List<Rule> rules = RULES.stream().map(rule -> Rule.parse(rule + ending)).toList();
        int states = rules.getFirst().states();
        for (int first = 0; first < 2; first++) {
            Pattern start =
                    FamilyEngines.soup(String.join("|", RULES) + ending, 40, first, () -> Jobs.state(states, random));
            Pattern expected = start;
            for (int generation = first; generation < first + GENERATIONS; generation++) {
                var text = new ByteArrayOutputStream();
                expected.write(text, Format.RLE);
                expected = FamilyEngines.run(
                        Pattern.parse(
                                text.toString(StandardCharsets.UTF_8),
                                ReadOptions.DEFAULT.withRule(rules.get(generation % 2))),
                        Engine.REFERENCE,
                        Device.CPU,
                        1);
            }
            for (Engine engine : FamilyEngines.of(start.rule(), device)) {
                Device used = engine == Engine.REFERENCE ? Device.CPU : device;
                assertThat(FamilyEngines.run(start, engine, used, GENERATIONS).digest())
                        .as("%s engine from generation %d", engine, first)
                        .isEqualTo(expected.digest());
            }
        }
    }
}
