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
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
                        fixture.send("play");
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
    void goingBackGivesTheBitsOfAShorterRun() throws Exception {
        Scene scene = Scene.builtIn("fountain").withCount(500);
        try (var fixture = new ViewerFixture(new InitialContent.OfScene(scene, "fountain", 3))) {
            fixture.goTo(40);
            assertThat(fixture.download("csv")).isEqualTo(headlessCsv(scene, 3, 40));
            fixture.send("back", "by", 15);
            assertThat(fixture.download("csv")).isEqualTo(headlessCsv(scene, 3, 25));
            assertThatThrownBy(() -> fixture.send("back", "by", 26)).hasMessage("this scene begins at step 0");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x,y,z\n1,2,3\n4,5,6\n",
                "\uFEFF\"x\";\"y\";\"z\"\r\n1;2;3\r\n4;5;6\r\n",
                "z\tx\ty\n3\t1\t2\n6\t4\t5"
            })
    void pastedParticlesPlayAndComeBackWithEveryReset(String table) throws Exception {
        try (var fixture = ViewerFixture.of("block")) {
            assertThat(fixture.upload("name=pasted", table).body()).isEmpty();
            for (String restart : List.of("reset", "new", "reset")) {
                fixture.send("pause");
                fixture.goTo("+5");
                fixture.send(restart);
                assertThat(fixture.download("csv")).isEqualTo("x,y,z,vx,vy,vz\n1,2,3,0,0,0\n4,5,6,0,0,0\n");
            }
        }
    }

    @Test
    void pastedTextGetsTheErrorsOfItsOwnKind() throws Exception {
        try (var fixture = ViewerFixture.of("block")) {
            assertThat(fixture.upload("name=pasted", "# mine\ndt = 0.01\n[[emiter]]\n")
                            .body())
                    .startsWith("pasted:3: ")
                    .contains("emiter");
            assertThat(fixture.upload("name=pasted", "x,y,z\n1,2,three\n").body())
                    .startsWith("pasted:2: ")
                    .contains("three");
            assertThat(fixture.upload("name=pasted", "a,b\n1,2\n").body()).contains("column");
            for (String life :
                    List.of("x = 1, y = 1\no!", "[code]x=1,y=1\no![/code]", "#Life 1.06\n0\t0\n", "!Name: a, x\nO\n")) {
                assertThat(fixture.upload("name=pasted", life).statusCode())
                        .as(life)
                        .isEqualTo(200);
                assertThat(fixture.send("sync").text("population")).isEqualTo("1");
            }
            fixture.upload("name=pasted", Scene.builtIn("orbits").toToml());
            assertThat(fixture.send("sync").text("kind")).isEqualTo("particles");
        }
    }

    @Test
    void droppedBirthsAreReported() throws Exception {
        try (var fixture = ViewerFixture.of("block")) {
            String scene = "version = 1\ndt = 0.1\ncapacity = 30\n[[emitter]]\nshape = \"point\"\nrate = 100\n";
            assertThat(fixture.upload("name=full.toml", scene).body()).isEmpty();
            fixture.goTo(10);
            assertThat(fixture.send("measure").text("dropped")).isEqualTo("70");
        }
    }

    @Test
    void fitFindsParticlesThatHaveFallenOutOfSight() throws Exception {
        try (var fixture = ViewerFixture.of("block")) {
            fixture.upload("name=two.csv", "x,y,z\n-1,0,0\n1,0,0\n");
            fixture.goTo(20_000);
            assertThat(fixture.look(view()).pixels()).containsOnly(0);
            fixture.send("fit");
            assertThat(fixture.look(view()).pixels()).isNotEqualTo(new byte[320 * 200]);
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
