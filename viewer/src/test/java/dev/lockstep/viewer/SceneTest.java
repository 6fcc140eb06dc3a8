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
import dev.lockstep.viewer.wire.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SceneTest {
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
        try (var visit = new Visit(new InitialContent.OfScene(scene, "fountain", 3))) {
            visit.send("step");
            visit.look(view());
            visit.send("step");
            assertThat(visit.download("csv")).isEqualTo(headlessCsv(scene, 3, 2));
            visit.send("reset");
            visit.send("step");
            assertThat(visit.download("csv")).isEqualTo(headlessCsv(scene, 3, 1));
        }
    }

    @Test
    void aPausedBallPitShowsItsBallsAtTheStartAndAfterAReset() throws Exception {
        Scene scene = Scene.builtIn("ball-pit").withCount(125);
        try (var visit = new Visit(new InitialContent.OfScene(scene, "ball-pit", 3))) {
            String first = visit.download("csv");
            assertThat(first).hasLineCount(1 + 125).isEqualTo(headlessCsv(scene, 3, 1));
            visit.send("step");
            assertThat(visit.send("reset").text("time")).isEqualTo("1");
            assertThat(visit.download("csv")).isEqualTo(first);
        }
    }

    @Test
    void aSceneThatBlowsUpSaysSoAndCanBeReset() throws Exception {
        Scene runaway = Scene.builder()
                .dt(1e18)
                .gravity(Vec3.of(0, 1e18, 0))
                .add(Emitter.of(new Shape.Sphere(1)).withBurst(10))
                .build();
        try (var visit = new Visit(new InitialContent.OfScene(runaway, "runaway", 1))) {
            assertThatThrownBy(() -> {
                        visit.send("toggle");
                        visit.client.await(_ -> false);
                    })
                    .hasMessageStartingWith("the run blew up in step 1");
            assertThat(visit.look(view()).pixels()).containsOnly(0);
            assertThatThrownBy(() -> visit.send("step")).hasMessageStartingWith("the run blew up in step 1");
            assertThat(visit.send("reset").text("time")).isEqualTo("0");
            assertThat(visit.viewer.ended()).isNotDone();
        }
    }

    @Test
    void anUploadedSceneTakesThePlaceOfLife() throws Exception {
        try (var visit = Visit.of("block")) {
            assertThat(visit.upload("name=Mine.TOML", Scene.builtIn("orbits").toToml())
                            .statusCode())
                    .isEqualTo(200);
            Message status = visit.send("sync");
            assertThat(status.text("kind") + " " + status.text("name")).isEqualTo("particles Mine.TOML");
        }
    }
}
