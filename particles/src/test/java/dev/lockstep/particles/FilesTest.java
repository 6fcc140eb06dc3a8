package dev.lockstep.particles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.UnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the output formats, with VTK and ASE as independent readers. */
class FilesTest {
    private static final String ODD_NAME = "=a <\"b\"> & c";
    private static final List<Particle> PAIR = List.of(
            new Particle(2, Vec3.of(1, 2, 3), Vec3.of(4, 5, 6))
                    .withAttribute(Particle.MASS, 2)
                    .withAttribute(ODD_NAME, 7),
            new Particle(9, Vec3.of(-1, 0.5, 0), Vec3.of(0, 0, -2))
                    .withAttribute(Particle.MASS, 3)
                    .withAttribute(ODD_NAME, 8));

    @TempDir
    Path folder;

    /** Records the pair after each of two steps of a second. */
    private Path record(String name) throws IOException {
        Scene scene = Scene.builder()
                .dt(1)
                .periodic(new PeriodicBox(Vec3.of(-20, -20, -20), Vec3.of(20, 20, 30)))
                .build();
        try (var start = Snapshot.of(PAIR);
                var simulation = Simulation.of(scene, start, SimulationOptions.DEFAULT.withLayout(Layout.FLOAT4));
                var recorder = Recorder.to(folder.resolve(name))) {
            for (int step = 0; step < 2; step++) {
                simulation.advance(1);
                recorder.add(simulation);
            }
        }
        return folder.resolve(name);
    }

    private static List<String> python(String library, String script, Path file) throws Exception {
        Needs.file(Path.of("/usr/lib/python3/dist-packages", library));
        Process process = new ProcessBuilder(
                        Needs.file(Path.of("/usr/bin/python3")).toString(), "-c", script, file.toString())
                .redirectErrorStream(true)
                .start();
        List<String> lines = new String(process.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .toList();
        assertThat(process.waitFor()).as("%s", lines).isZero();
        return lines;
    }

    @Test
    void vtkReadsEveryFileOfASeries() throws Exception {
        String script = """
                import os, sys, xml.etree.ElementTree as xml
                from vtkmodules.vtkIOXML import vtkXMLPolyDataReader
                for entry in xml.parse(sys.argv[1]).iter('DataSet'):
                    reader = vtkXMLPolyDataReader()
                    reader.SetFileName(os.path.join(os.path.dirname(sys.argv[1]), entry.get('file')))
                    reader.Update()
                    data = reader.GetOutput()
                    fields = data.GetPointData()
                    print(entry.get('timestep'), data.GetNumberOfVerts(), data.GetCell(1).GetPointId(0), data.GetPoint(1),
                          *(fields.GetArrayName(i) + str(fields.GetArray(i).GetTuple(1)) for i in range(4)))
                """;
        String fields = " id(9.0,) velocity(0.0, 0.0, -2.0) mass(3.0,) " + ODD_NAME + "(8.0,)";
        assertThat(python("vtkmodules", script, record("a&b.pvd")))
                .containsExactly("1.0 2 1 (-1.0, 0.5, -2.0)" + fields, "2.0 2 1 (-1.0, 0.5, -4.0)" + fields);
    }

    @Test
    void aseReadsEveryFrameOfATrajectory() throws Exception {
        String script = """
                import sys, ase.io
                for atoms in ase.io.read(sys.argv[1], ':'):
                    print(atoms.info['Time'], atoms.cell.lengths().tolist(), atoms.positions[0].tolist(),
                          *(atoms.arrays[name][0].tolist() for name in ['velo', 'mass', 'id']),
                          atoms.get_velocities()[0].tolist(), atoms.get_masses().tolist())
                """;
        assertThat(python("ase", script, record("run.xyz")))
                .containsExactly(
                        "1.0 [40.0, 40.0, 50.0] [5.0, 7.0, 9.0] [4.0, 5.0, 6.0] 2.0 2 [4.0, 5.0, 6.0] [2.0, 3.0]",
                        "2.0 [40.0, 40.0, 50.0] [9.0, 12.0, 15.0] [4.0, 5.0, 6.0] 2.0 2 [4.0, 5.0, 6.0] [2.0, 3.0]");
    }

    @Test
    void vtkAndAseReadEveryDigitAndTheLabels() throws Exception {
        String csv = "x,y,z,serial,name\n6371000.125001,0,0,20261229123,Grüße A\n0,0,0,1,\n";
        try (var snapshot = Snapshot.readCsv(Files.writeString(folder.resolve("in.csv"), csv))) {
            snapshot.write(folder.resolve("one.vtp"));
            snapshot.write(folder.resolve("one.xyz"));
        }
        String vtk = """
                import sys
                from vtkmodules.vtkIOXML import vtkXMLPolyDataReader
                reader = vtkXMLPolyDataReader()
                reader.SetFileName(sys.argv[1])
                reader.Update()
                fields = reader.GetOutput().GetPointData()
                print(reader.GetOutput().GetPoint(0)[0], fields.GetArray('serial').GetValue(0),
                      ascii([fields.GetAbstractArray('name').GetValue(i) for i in range(2)]))
                """;
        assertThat(python("vtkmodules", vtk, folder.resolve("one.vtp")))
                .containsExactly("6371000.125001 20261229123.0 ['Gr\\xfc\\xdfe A', '']");
        String ase = """
                import sys, ase.io
                atoms = ase.io.read(open(sys.argv[1], encoding='utf-8'), format='extxyz')
                print(atoms.positions[0][0], atoms.arrays['serial'][0], ascii(list(atoms.arrays['name'])))
                """;
        assertThat(python("ase", ase, folder.resolve("one.xyz")))
                .containsExactly("6371000.125001 20261229123.0 ['Gr\\xfc\\xdfe_A', '_']");
    }

    @Test
    void csvHasARowForEachParticleAndNoFormula() throws IOException {
        record("{step}.csv");
        assertThat(Files.readAllLines(folder.resolve("2.csv")))
                .containsExactly(
                        "x,y,z,vx,vy,vz,mass,\"'=a <\"\"b\"\"> & c\",id",
                        "9,12,15,4,5,6,2,7,2",
                        "-1,0.5,-4,0,0,-2,3,8,9");
    }

    @Test
    void aCheckpointWithAnyByteChangedOrMissingIsRefused() throws IOException {
        byte[] whole = Files.readAllBytes(record("run.ckpt"));
        Path file = folder.resolve("damaged.ckpt");
        for (int i = 0; i < whole.length; i++) {
            byte[] changed = whole.clone();
            changed[i] ^= (byte) (1 << i % 8);
            for (byte[] damaged : List.of(changed, Arrays.copyOf(whole, i))) {
                Files.write(file, damaged);
                assertThatThrownBy(() -> Simulation.resume(file, SimulationOptions.DEFAULT))
                        .isInstanceOf(IOException.class)
                        .hasMessageContaining("damaged.ckpt");
            }
        }
    }

    @Test
    void aFailureToWriteInTheBackgroundReachesTheCaller() throws IOException {
        Files.createDirectory(folder.resolve("1.csv"));
        assertThatThrownBy(() -> record("{step}.csv"))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("1.csv");
    }

    @Test
    void snapshotsThatCannotFitAreRefusedBeforeTheParticlesAreBorn() {
        Scene scene = Scene.builder()
                .add(Emitter.of(new Shape.Point()).withBurst(100_000))
                .build();
        try (var simulation = Simulation.of(scene, SimulationOptions.DEFAULT.withDevice(Device.CPU))) {
            simulation.requireRoomForSnapshots(2, 10);
            assertThatThrownBy(() -> simulation.requireRoomForSnapshots(1 << 30, 10))
                    .isInstanceOf(UnavailableException.class)
                    .hasMessageContaining("saving 100000 particles needs another 4.6 PiB");
        }
    }

    @Test
    void aseReadsALargeIdAndAnAttributeWithANameOfItsOwn() throws Exception {
        Path file = folder.resolve("one.xyz");
        try (var snapshot = Snapshot.of(
                List.of(new Particle(5_000_000_001L, Vec3.ZERO, Vec3.ZERO).withAttribute("move_mask", 1)))) {
            snapshot.write(file);
        }
        assertThat(python("ase", "import sys, ase.io; print(int(ase.io.read(sys.argv[1]).arrays['id'][0]))", file))
                .containsExactly("5000000001");
    }
}
