package dev.lockstep.particles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests which CSV tables are read as particles, and how the others are refused. */
class CsvTest {
    private static Snapshot snapshot(String csv) throws IOException {
        return Snapshot.readCsv(new ByteArrayInputStream(csv.getBytes(UTF_8)), "in.csv");
    }

    private static List<Particle> read(String csv) throws IOException {
        try (var snapshot = snapshot(csv)) {
            return List.copyOf(snapshot.particles());
        }
    }

    @Test
    void csvKeepsEveryBit(@TempDir Path folder) throws IOException {
        var random = new SplittableRandom(3);
        Supplier<Vec3> any = () -> Vec3.of(
                Math.scalb(random.nextDouble(-1, 1), random.nextInt(-300, 127)),
                random.nextGaussian(),
                random.nextInt(9999) / 1000.0);
        List<Particle> particles = IntStream.range(0, 3000)
                .mapToObj(i -> new Particle((3L * i) << 20, any.get(), any.get())
                        .withAttribute(Particle.LIFETIME, i % 2 == 0 ? Double.POSITIVE_INFINITY : i)
                        .withAttribute("serial", (double) (random.nextLong() >> 10)))
                .toList();
        try (var snapshot = Snapshot.of(particles.reversed())) {
            snapshot.write(folder.resolve("all.csv"));
        }
        assertThat(read(Files.readString(folder.resolve("all.csv")))).isEqualTo(particles);
    }

    @Test
    void csvIsReadAsASpreadsheetSavesIt() throws IOException {
        assertThat(read("\uFEFFMy drops\r\nZ; X ;Y;VY;Mass;Charge\r\n3;1,5;2;-1;2;7\r\n;;;;;\r\n"))
                .containsExactly(new Particle(0, Vec3.of(1.5, 2, 3), Vec3.of(0, -1, 0))
                        .withAttribute("mass", 2)
                        .withAttribute("Charge", 7));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Points:0,Points:1,Points:2,velocity:0,velocity:1,velocity:2,mass",
                "Points_0,Points_1,Points_2,Velocity_X,Velocity_Y,Velocity_Z,Mass",
                "Points:0,Points:1,Points:2,U:0,U:1,U:2,m",
                "Position.X,Position.Y,Position.Z,Velocity.X,Velocity.Y,Velocity.Z,Mass",
                "xu,yu,zu,v[1],v[2],v[3],mass",
                "positions_0,positions_1,positions_2,velocities_0,velocities_1,velocities_2,masses",
                "pos_x,pos_y,pos_z,vel_x,vel_y,vel_z,particle mass",
                "x,y,z,x velocity,y velocity,z velocity,mass",
                "x,y,z,u,v,w,mass",
                "x,y,z,dx/dt,dy/dt,dz/dt,mass",
                "x,y,z,v_x,velY,Speed Z,mass"
            })
    void otherToolsNamesAreRead(String header) throws IOException {
        assertThat(read(header + "\n1,2,3,4,5,6,2\n"))
                .containsExactly(new Particle(0, Vec3.of(1, 2, 3), Vec3.of(4, 5, 6)).withAttribute("mass", 2));
    }

    @Test
    void momentaAreDividedByTheMassAndOtherVectorsStayAttributes() throws IOException {
        assertThat(read("x,y,z,momenta_0,momenta_1,momenta_2,masses\n0,0,0,4,5,6,2\n")
                        .getFirst()
                        .velocity())
                .isEqualTo(Vec3.of(2, 2.5, 3));
        assertThat(read("x,y,z,vx,vy,vz,velocity:0,speed,level\n0,0,0,1,2,3,4,5,6\n")
                        .getFirst()
                        .attributes())
                .containsOnlyKeys("velocity:0", "speed", "level");
        assertThat(read("x,y,z,level,value,novelty,xu\n0,0,0,1,2,3,4\n")
                        .getFirst()
                        .attributes())
                .hasSize(4);
    }

    @Test
    void coloursAreLabelsAndTitlesThatOnlyResembleVelocitiesAreAttributes(@TempDir Path folder) throws IOException {
        try (var snapshot = snapshot("x,y,z,heavy,flux,amps,u,colour\n1,2,3,4,5,6,7,#ff0000\n")) {
            snapshot.write(folder.resolve("out.csv"));
        }
        assertThat(Files.readString(folder.resolve("out.csv")).replace("\"", "").lines())
                .containsExactly("x,y,z,vx,vy,vz,heavy,flux,amps,u,colour", "1,2,3,0,0,0,4,5,6,7,#ff0000");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            x,y,z/1,2,3/1,NaN,3       | in.csv:3: column y
            x,y,z/1,2,1e39            | in.csv:2: column z
            x,y,z,mass/1,2,3,-1       | in.csv:2: column mass: mass must be finite and above 0
            x,y,z,q/1,2,3,l/1,2,3,4   | in.csv:2: column q: 'l' is not a number
            x,y,z,q/1,2,3,4/1,2,3,l   | in.csv:3: column q: 'l' is not a number
            x,y,z,q/1,2,3,NaN         | in.csv:2: column q
            x,y,z,mass/1,2,3,heavy    | in.csv:2: column mass
            x,y,z,VX (mph)/1,2,3,4    | in.csv:1: column 4: 'VX (mph)' would not be read as vx
            x,y,z,vx,vel_y [cm]/1,2,3,4,5 | 'vel_y [cm]' would not be read as vy
            x,y,z,mass_kg/1,2,3,4     | 'mass_kg' would not be read as mass
            x,y,z,speed/1,2,3,4       | 'speed' would not be read as a velocity
            x,y,z,initial velocity x/1,2,3,4 | would start at rest
            x,y,z,init_vy/1,2,3,4     | 'init_vy' would not be read as a velocity
            x,y,z,startVx/1,2,3,4     | 'startVx' would not be read as a velocity
            x,y,z,Ux_mean/1,2,3,4     | 'Ux_mean' would not be read as a velocity
            x,y,z,u,w/1,2,3,4,5       | 'u' would not be read as a velocity
            x,y,z,w [m s-1]/1,2,3,4   | 'w [m s-1]' would not be read as a velocity
            x,y,z,drift_mps/1,2,3,4   | 'drift_mps' would not be read as a velocity
            x,y,z,q/1,2,3,#NAME?      | in.csv:2: column q
            x,y,z,vel1,vel2/1,2,3,4,5 | cannot tell which axis 'vel1' is
            x,y,z,vx,vel_x/1,2,3,4,5  | 'vx' and 'vel_x' could both be vx
            x,y,z,px,py,pz/1,2,3,4,5,6 | momenta but no masses
            x,y,z,n/1,2,3,9007199254740993 | in.csv:2: column n: n cannot hold 9007199254740993 exactly
            x,y,vx/1,2,3              | in.csv:1: there is no column z
            x,y,z,id/1,2,3,0.5        | in.csv:2: column id: an id must be a whole number
            x,y,z,id/1,2,3,4/1,2,3,4  | in.csv: two particles have the id 4
            """)
    void badCsvNamesItsLineAndCause(String rows, String message) {
        assertThatThrownBy(() -> read(rows.replace('/', '\n')))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({"radius, 0.5", "Radius (m), 0.5", "r, 0.5", "diameter, 1"})
    void collisionsRefuseASizeThatIsNotTheirs(String title, double theirs) throws IOException {
        Scene scene = Scene.builder().collisions(new Collisions(0.5f, 1)).build();
        String csv = "x,y,z," + title + "\n0,0,0," + theirs + "\n9,0,0,";
        try (var same = snapshot(csv + theirs);
                var other = snapshot(csv + 2);
                var simulation = Simulation.of(scene, same, SimulationOptions.DEFAULT)) {
            assertThat(simulation.alive()).isEqualTo(2);
            assertThatThrownBy(() -> Simulation.of(scene, other, SimulationOptions.DEFAULT))
                    .isInstanceOf(SceneException.class)
                    .hasMessageContaining("'" + title + "' is 2.0");
        }
    }
}
