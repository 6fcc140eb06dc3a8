package dev.lockstep.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.particles.Emitter;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Shape;
import dev.lockstep.particles.Simulation;
import dev.lockstep.particles.SimulationOptions;
import dev.lockstep.particles.Snapshot;
import dev.lockstep.particles.Vec3;
import dev.lockstep.runtime.Device;
import dev.lockstep.viewer.protocol.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Plays particle scenes through the server, and compares them with runs that have no viewer. */
class ParticleSessionTest {
    static Message view() {
        return Message.of("view")
                .put("kind", "particles")
                .put("width", 320)
                .put("height", 200)
                .put("yaw", 30)
                .put("pitch", 15)
                .put("zoom", 0)
                .put("right", 0)
                .put("up", 0);
    }

    static String headlessCsv(Scene scene, long seed, long steps) throws IOException {
        Path file = Files.createTempFile("headless", ".csv");
        try (var simulation =
                Simulation.of(scene, SimulationOptions.DEFAULT.withSeed(seed).withDevice(Device.CPU))) {
            simulation.advance(steps);
            try (Snapshot snapshot = simulation.snapshot()) {
                snapshot.write(file);
            }
            return Files.readString(file);
        } finally {
            Files.delete(file);
        }
    }

    @Test
    void aWatchedSceneHasTheBitsOfAHeadlessOneAndResetRepeatsThem() throws Exception {
        Scene scene = Scene.builtIn("fountain");
        try (var fixture = new ViewerFixture(new InitialContent.OfScene(scene, "fountain", 3))) {
            fixture.send("step");
            fixture.look(view());
            fixture.send("step");
            assertThat(fixture.download("csv")).isEqualTo(headlessCsv(scene, 3, 2));
            fixture.send("reset");
            fixture.send("step");
            assertThat(fixture.download("csv")).isEqualTo(headlessCsv(scene, 3, 1));
        }
    }

    @Test
    void aPausedBallPitShowsItsBallsAtTheStartAndAfterAReset() throws Exception {
        Scene scene = Scene.builtIn("ball-pit").withCount(125);
        try (var fixture = new ViewerFixture(new InitialContent.OfScene(scene, "ball-pit", 3))) {
            String first = fixture.download("csv");
            assertThat(first).hasLineCount(1 + 125).isEqualTo(headlessCsv(scene, 3, 1));
            fixture.send("step");
            assertThat(fixture.send("reset").text("time")).isEqualTo("1");
            assertThat(fixture.download("csv")).isEqualTo(first);
        }
    }

    @Test
    void aSceneThatBlowsUpSaysSoAndCanBeReset() throws Exception {
        Scene runaway = Scene.builder()
                .dt(1e18)
                .gravity(Vec3.of(0, 1e18, 0))
                .add(Emitter.of(new Shape.Sphere(1)).withBurst(10))
                .build();
        try (var fixture = new ViewerFixture(new InitialContent.OfScene(runaway, "runaway", 1))) {
            assertThatThrownBy(() -> {
                        fixture.send("toggle");
                        fixture.client.await(_ -> false);
                    })
                    .hasMessageStartingWith("the run blew up in step 1");
            assertThat(fixture.look(view()).pixels()).containsOnly(0);
            assertThatThrownBy(() -> fixture.send("step")).hasMessageStartingWith("the run blew up in step 1");
            assertThat(fixture.send("reset").text("time")).isEqualTo("0");
            assertThat(fixture.viewer.ended()).isNotDone();
        }
    }

    @Test
    void anUploadedSceneTakesThePlaceOfLife() throws Exception {
        try (var fixture = ViewerFixture.of("block")) {
            assertThat(fixture.upload("name=Mine.TOML", Scene.builtIn("orbits").toToml())
                            .statusCode())
                    .isEqualTo(200);
            Message status = fixture.send("sync");
            assertThat(status.text("kind") + " " + status.text("name")).isEqualTo("particles Mine.TOML");
        }
    }
}
