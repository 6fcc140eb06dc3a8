package dev.lockstep.particles.toml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.io.ContentException;
import dev.lockstep.particles.Collider;
import dev.lockstep.particles.Collisions;
import dev.lockstep.particles.Force;
import dev.lockstep.particles.RandomScenes;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Vec3;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests reading and writing scenes as TOML. */
class SceneReaderTest {
    private static Scene parse(String text, String name) throws IOException {
        return Scene.read(new ByteArrayInputStream(text.getBytes(UTF_8)), name);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            dtt = 1                                           | 2: unknown key 'dtt'; did you mean 'dt'?
            [[emiter]]                                        | 2: unknown key 'emiter'; did you mean 'emitter'?
            [[emitter]];rate = 5;lifetme = 2                  | 4: unknown key 'lifetme'; did you mean 'lifetime'?
            [[force]];typ = "drag"                            | 3: unknown key 'typ'; did you mean 'type'?
            [[force]];type = "gravty"                         | 3: unknown type 'gravty'; did you mean 'gravity'?
            [[force]];type = "drag";[[force]];type = "wind"   | 4: velocity is missing
            dt = -0.1                                         | 2: dt must be finite and above 0, not -0.1
            dt = nan                                          | 2: dt must be finite and above 0, not NaN
            dt = "fast"                                       | 2: dt must be a number
            [[emitter]];burst = 1;mass = [-1, 2]              | 4: mass must be finite and above 0, not -1.0
            [[emitter]];burst = 1.5                           | 3: burst must be a whole number
            [[emitter]];burst = 1;position = [0, nan, 0]      | 4: position: y must be finite, not NaN
            [[emitter]];burst = 1;position = [0, 1]           | 4: position must be three numbers
            [[emitter]];speed = 1                             | 2: an emitter needs a rate or a burst
            [[collider]];type = "plane";restitution = 2       | 4: restitution must be from 0.0 to 1.0, not 2.0
            [emitter];rate = 1                                | 2: emitter must be a list of tables, each headed [[emitter]]
            [attributes];vx = 1                               | 3: vx cannot be an attribute
            [[emitter]];burst = 1;attributes = { Mass = 2 }   | 4: Mass would not act as mass
            [[emitter]];rate = 1;every = 2                    | 4: every is the time between bursts
            [[emitter]];rate = 1;angle = 2                    | 4: angle needs shape = "cone"
            [attributes];n = 9007199254740993                 | 3: n cannot hold 9007199254740993 exactly
            dt = = 1                                          | 2: this is not TOML
            """)
    void anErrorNamesItsLineAndCause(String lines, String message) {
        assertThatThrownBy(() -> parse("version = 1\n" + lines.replace(';', '\n'), "s.toml"))
                .isInstanceOf(ContentException.class)
                .hasMessageStartingWith("s.toml:" + message);
    }

    @Test
    void theVersionIsNeededAndALaterOneIsRefusedBeforeItsKeys() {
        assertThatThrownBy(() -> parse("dt = 1", "s")).hasMessageContaining("version = 1");
        assertThatThrownBy(() -> parse("version = 2\nnew = 1", "s")).hasMessageContaining("version 1, not 2");
    }

    @Test
    void keysBecomeTheFieldsOfTheirNames() throws IOException {
        Scene scene = parse("""
                version = 1
                capacity = 1e3
                force = [{ type = "vortex", core = 2, strength = 3, position = [1, 2, 3] }]
                collider = [{ type = "sphere", radius = 4, inside = true, friction = 0.25 }]
                collisions = { radius = 0.5, contact_steps = 20 }
                """, "s");
        assertThat(scene.capacity()).hasValue(1000L);
        assertThat(scene.forces()).containsExactly(new Force.Vortex(Vec3.of(1, 2, 3), Vec3.of(0, 1, 0), 3, 2));
        assertThat(scene.colliders()).containsExactly(new Collider.Sphere(Vec3.ZERO, 4, true, 0.5f, 0.25f));
        assertThat(scene.collisions()).contains(new Collisions(0.5f, 0.5f, 20));
    }

    @Test
    void aWrittenSceneReadsBackTheSame() throws IOException {
        for (int seed = 0; seed < 32; seed++) {
            Scene scene = RandomScenes.of(seed);
            assertThat(parse(scene.toToml(), "s")).usingRecursiveComparison().isEqualTo(scene);
        }
    }

    @Test
    void aDamagedSceneIsReadOrRefusedWithItsLine() throws IOException {
        var random = new SplittableRandom(1);
        String alphabet = "[]{}=\"\n.,-e09 #nai";
        int refused = 0;
        for (int trial = 0; trial < 400; trial++) {
            var text = new StringBuilder(RandomScenes.of(trial % 16).toToml());
            text.setCharAt(random.nextInt(text.length()), alphabet.charAt(random.nextInt(alphabet.length())));
            try {
                parse(text.toString(), "s");
            } catch (ContentException e) {
                assertThat(e.getMessage()).matches("(?s)s:[1-9][0-9]*: .+");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(100);
    }
}
