package dev.lockstep.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.Engine;
import dev.lockstep.life.Rule;
import dev.lockstep.life.Soup;
import dev.lockstep.life.Universe;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.particles.Scene;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Needs;
import dev.lockstep.viewer.protocol.Message;
import java.math.BigInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Switches between the CPU and the GPU through the server, as the page's {@code g} key does. */
@Tag("gpu")
class GpuSwitchTest {
    @BeforeEach
    void needsAGpu() {
        Needs.gpu();
    }

    /**
     * Switches device twice while running, and then twice while paused, checking that the frames are equal. Returns the
     * time that was reached.
     */
    private static long runOnBoth(ViewerFixture fixture, Message view) throws InterruptedException {
        fixture.client.command(Message.of("speed").put("by", 2));
        fixture.send("play");
        for (String device : new String[] {"gpu", "cpu"}) {
            Message status = fixture.send("device", "to", device);
            assertThat(status.text("device")).isEqualTo(device);
            assertThat(status.flag("running")).isTrue();
            BigInteger later = status.bigInteger("time").add(BigInteger.valueOf(40));
            fixture.client.await(next -> next.bigInteger("time").compareTo(later) >= 0);
        }
        long time = fixture.send("pause").bigInteger("time").longValueExact();
        byte[] onCpu = fixture.look(view).pixels();
        assertThat(onCpu).isNotEqualTo(new byte[onCpu.length]);
        for (String device : new String[] {"gpu", "cpu"}) {
            assertThat(fixture.send("device", "to", device).text("device")).isEqualTo(device);
            assertThat(fixture.look(view).pixels()).isEqualTo(onCpu);
        }
        return time;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"B3/S23 | AUTO", "345/2/4:T0,0 | AUTO", "B3/S23:T0,0 | HASHLIFE", "LifeHistory:T0,0 | HASHLIFE"})
    void lifeKeepsItsCellsAndItsPicture(String rule, Engine engine) throws Exception {
        var soup = new Soup(500, 300, 0.3, 9);
        try (var fixture = new ViewerFixture(new InitialContent.OfSoup(soup, Rule.parse(rule), engine));
                var headless = Universe.of(soup, Rule.parse(rule), UniverseOptions.DEFAULT.withDevice(Device.CPU))) {
            headless.advance(runOnBoth(fixture, ViewerFixture.cells(-260, -160, 520, 320)));
            assertThat(fixture.pattern().digest()).isEqualTo(headless.digest());

            fixture.send("device", "to", "gpu");
            assertThat(fixture.draw(3, 4).text("device")).isEqualTo("gpu");
            assertThat(fixture.pattern().state(3, 4)).isEqualTo(1);
            fixture.send("undo");
            assertThat(fixture.pattern().digest()).isEqualTo(headless.digest());
            assertThat(fixture.goTo(17).text("device")).isEqualTo("gpu");
            try (var shorter = Universe.of(soup, Rule.parse(rule), UniverseOptions.DEFAULT.withDevice(Device.CPU))) {
                shorter.advance(17);
                assertThat(fixture.pattern().digest()).isEqualTo(shorter.digest());
            }
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"B3/S23 | SPARSE", "LifeHistory | HASHLIFE", "B3/S23 | HASHLIFE", "345/2/200:T400,300 | DENSE"})
    void editsAndTheirHistorySurviveEverySwitch(String rule, Engine engine) throws Exception {
        EditingTest.editAtRandom(rule, engine, 21, (fixture, round) -> {
            String device = round % 7 == 3 ? "cpu" : "gpu";
            assertThat(fixture.send("device", "to", device).text("device")).isEqualTo(device);
        });
    }

    @Test
    void particlesKeepTheirBitsAndTheirPicture() throws Exception {
        Scene scene = Scene.builtIn("fountain");
        try (var fixture = new ViewerFixture(new InitialContent.OfScene(scene, "fountain", 3))) {
            long steps = runOnBoth(fixture, ParticleSessionTest.view());
            assertThat(fixture.download("csv")).isEqualTo(ParticleSessionTest.headlessCsv(scene, 3, steps));
        }
    }
}
