package dev.lockstep.particles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests starting, saving and resuming a whole run through the public API. */
class SimulationRunnerTest {
    private static final SimulationOptions CPU = SimulationOptions.DEFAULT.withDevice(Device.CPU);

    @TempDir
    Path folder;

    @Test
    void aVtpFileWithAnIntervalGetsASeriesBesideIt() throws IOException {
        try (var runner = SimulationRunner.of(folder.resolve("o.vtp"), 10);
                var simulation = Simulation.of(Scene.cloud(5), CPU)) {
            assertThat(runner.run(simulation, 25, Monitor.NONE)).isTrue();
            assertThat(simulation.time()).hasToString("0.25");
        }
        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder(
                        "o.vtp", "o.pvd", "o-000000.vtp", "o-000010.vtp", "o-000020.vtp", "o-000025.vtp");
    }

    @Test
    void intervalsAreMultiplesOfTheStepAndProgressCoversTheWholeRun() throws IOException {
        var stops = new ArrayList<Long>();
        var progress = new ArrayList<Double>();
        Monitor monitor = new Monitor() {
            @Override
            public void progress(double fraction) {
                progress.add(fraction);
            }
        };
        try (var runner = SimulationRunner.of(null, 10, new Profile());
                var simulation = Simulation.of(Scene.cloud(5), CPU)) {
            simulation.advance(5);
            runner.advance(simulation, 20, monitor, () -> stops.add(simulation.steps()));
        }
        assertThat(stops).containsExactly(10L, 20L);
        assertThat(progress).containsExactly(0.25, 0.75, 1.0);
    }

    @Test
    void aCancelledRunIsSavedAndResumesToTheBitsOfTheWholeRun() throws IOException {
        Path file = folder.resolve("run.ckpt");
        try (var source = SimulationSource.of(Scene.cloud(50));
                var runner = SimulationRunner.of(file, 10);
                var cancelled = source.open(CPU);
                var whole = source.open(CPU)) {
            Monitor monitor = new Monitor() {
                @Override
                public boolean cancelled() {
                    return cancelled.steps() >= 20;
                }
            };
            assertThat(runner.run(cancelled, 50, monitor)).isFalse();
            whole.advance(50);
            try (var checkpoint = SimulationSource.checkpoint(file);
                    var resumed = checkpoint.open(CPU)) {
                resumed.advance(30);
                assertThat(resumed.digest()).isEqualTo(whole.digest());
            }
        }
    }

    @Test
    void aRunInPiecesSavesEveryIntervalAndASecondRunIsRefused() throws IOException {
        try (var runner = SimulationRunner.of(folder.resolve("o{step}.csv"), 10);
                var simulation = Simulation.of(Scene.cloud(5), CPU)) {
            runner.start(simulation, 30);
            for (int steps : new int[] {10, 0, 10, 4, 6}) {
                runner.advance(simulation, steps, Monitor.NONE, () -> {});
            }
            runner.finish(simulation);
            assertThatThrownBy(() -> runner.run(simulation, 10, Monitor.NONE)).hasMessageContaining("one run");
            assertThat(simulation.steps()).isEqualTo(30);
        }
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("o0.csv", "o10.csv", "o20.csv", "o30.csv");
    }

    @Test
    void badArgumentsAreRefusedBeforeAnyStep() {
        assertThatThrownBy(() -> SimulationRunner.of(folder.resolve("o.txt"), 0))
                .hasMessageContaining("cannot tell the format");
        assertThatThrownBy(() -> SimulationRunner.of(folder.resolve("o.csv"), -1))
                .isInstanceOf(IllegalArgumentException.class);
        try (var missing = SimulationSource.checkpoint(folder.resolve("none.ckpt"))) {
            assertThatThrownBy(() -> missing.asFunction().apply(CPU).close()).isInstanceOf(UncheckedIOException.class);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "fountain, BUILT_IN",
        "a.toml, SCENE_FILE",
        "a.CKPT.gz, CHECKPOINT",
        "a.csv, PARTICLE_FILE",
        "a.rle, UNKNOWN"
    })
    void aNameIsClassifiedByItsExtension(String name, SimulationSource.Kind kind) {
        assertThat(SimulationSource.Kind.of(name)).isEqualTo(kind);
    }

    @Test
    void aSceneIsFoundByItsFileOrItsBuiltInNameAndCanBeChanged() throws IOException {
        Scene changed = Scene.freeFall().withDt(0.5).withGravity(Vec3.of(1, 0, 0));
        Path file = Files.writeString(folder.resolve("fountain"), changed.toToml());
        Scene read = Scene.named(file.toString(), UTF_8);
        assertThat(read.dt()).isEqualTo(0.5);
        assertThat(read.forces()).containsExactly(new Force.Gravity(Vec3.of(1, 0, 0)));
        assertThat(Scene.named("fountain", UTF_8).emitters()).isNotEmpty();
    }

    @Test
    void aSnapshotWritesTheSameCsvToAStreamAsToAFile() throws IOException {
        var out = new ByteArrayOutputStream();
        try (var snapshot = Snapshot.of(List.of(new Particle(0, Vec3.parse("1, 2.5,-3"), Vec3.ZERO)))) {
            snapshot.writeCsv(out);
            snapshot.write(folder.resolve("one.csv"));
        }
        assertThat(out.toString(UTF_8).lines()).containsExactly("x,y,z,vx,vy,vz", "1,2.5,-3,0,0,0");
        assertThat(out.toByteArray()).isEqualTo(Files.readAllBytes(folder.resolve("one.csv")));
    }
}
