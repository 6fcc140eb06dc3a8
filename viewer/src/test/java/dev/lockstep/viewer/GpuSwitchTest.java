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
import dev.lockstep.viewer.wire.Message;
import java.math.BigInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The {@code g} key, through the server. */
@Tag("gpu")
class GpuSwitchTest {
    @BeforeEach
    void needsAGpu() {
        Needs.gpu();
    }

    /** Switches twice in mid-run, and then twice while paused, with equal frames. Returns the time that was reached. */
    private static long runOnBoth(Visit visit, Message view) throws InterruptedException {
        visit.client.command(Message.of("speed").put("by", 2));
        visit.send("toggle");
        for (String device : new String[] {"gpu", "cpu"}) {
            Message status = visit.send("device");
            assertThat(status.text("device")).isEqualTo(device);
            assertThat(status.flag("running")).isTrue();
            BigInteger later = status.big("time").add(BigInteger.valueOf(40));
            visit.client.await(next -> next.big("time").compareTo(later) >= 0);
        }
        long time = visit.send("toggle").big("time").longValueExact();
        byte[] onCpu = visit.look(view).pixels();
        assertThat(onCpu).isNotEqualTo(new byte[onCpu.length]);
        for (String device : new String[] {"gpu", "cpu"}) {
            assertThat(visit.send("device").text("device")).isEqualTo(device);
            assertThat(visit.look(view).pixels()).isEqualTo(onCpu);
        }
        return time;
    }

    @ParameterizedTest
    @ValueSource(strings = {"B3/S23", "345/2/4:T0,0"})
    void lifeKeepsItsCellsAndItsPicture(String rule) throws Exception {
        var soup = new Soup(500, 300, 0.3, 9);
        try (var visit = new Visit(new InitialContent.OfSoup(soup, Rule.parse(rule), Engine.AUTO));
                var headless = Universe.of(soup, Rule.parse(rule), UniverseOptions.DEFAULT.withDevice(Device.CPU))) {
            headless.advance(runOnBoth(visit, Visit.cells(-260, -160, 520, 320)));
            assertThat(visit.pattern().digest()).isEqualTo(headless.digest());

            visit.send("device");
            assertThat(visit.draw(3, 4).text("device")).isEqualTo("gpu");
            assertThat(visit.pattern().state(3, 4)).isEqualTo(1);
            visit.send("undo");
            assertThat(visit.pattern().digest()).isEqualTo(headless.digest());
        }
    }

    @Test
    void particlesKeepTheirBitsAndTheirPicture() throws Exception {
        Scene scene = Scene.builtIn("fountain");
        try (var visit = new Visit(new InitialContent.OfScene(scene, "fountain", 3))) {
            long steps = runOnBoth(visit, SceneTest.view());
            assertThat(visit.download("csv")).isEqualTo(SceneTest.headlessCsv(scene, 3, steps));
        }
    }
}
