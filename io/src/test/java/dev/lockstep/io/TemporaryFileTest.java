package dev.lockstep.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class TemporaryFileTest {
    @TempDir
    Path folder;

    /** Writes half of a file, says so, and writes the rest when its stdin ends. */
    static final class Writer {
        private Writer() {}

        public static void main(String[] arguments) throws IOException {
            OutputFile.write(Path.of(arguments[0]), out -> {
                out.write('a');
                System.out.println();
                out.write(System.in.readAllBytes());
            });
        }
    }

    private static Process halfWay(Path file) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process writer = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), Writer.class.getName(), file.toString())
                .start();
        assertThat(writer.getInputStream().read()).isNotNegative();
        return writer;
    }

    private static void finish(Process writer, char last) throws IOException, InterruptedException {
        try (var in = writer.getOutputStream()) {
            in.write(last);
        }
        assertThat(writer.waitFor()).isZero();
    }

    private List<Path> files() throws IOException {
        try (var files = Files.list(folder)) {
            return files.toList();
        }
    }

    @Test
    void twoWritersOfOneFileEachLeaveItWhole() throws Exception {
        Path file = Files.writeString(folder.resolve("out"), "old");
        Process slow = halfWay(file);
        finish(halfWay(file), 'b');
        assertThat(file).hasContent("ab");
        assertThat(files()).hasSize(2);

        finish(slow, 'c');
        assertThat(file).hasContent("ac");
        assertThat(files()).containsExactly(file);
    }

    @Test
    void aWriterThatIsKilledLeavesTheEarlierFileWhole() throws Exception {
        Path file = Files.writeString(folder.resolve("out"), "old");
        Process writer = halfWay(file);
        writer.toHandle().destroyForcibly();
        writer.waitFor();
        assertThat(file).hasContent("old");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aWriterThatIsAskedToStopLeavesNoTemporaryFile() throws Exception {
        Path file = Files.writeString(folder.resolve("out"), "old");
        Process writer = halfWay(file);
        // Process.destroy would also close the writer's stdin, and so let it finish.
        writer.toHandle().destroy();
        writer.waitFor();
        assertThat(file).hasContent("old");
        assertThat(files()).containsExactly(file);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aNewFileGetsTheUsualPermissions() throws IOException {
        Path usual = Files.createFile(folder.resolve("usual"));
        OutputFile.write(folder.resolve("out"), out -> out.write('a'));
        assertThat(Files.getPosixFilePermissions(folder.resolve("out")))
                .isEqualTo(Files.getPosixFilePermissions(usual));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aScratchFileIsPrivate() throws IOException {
        try (var scratch = TemporaryFile.scratch()) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(scratch.path())))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void namesAreUsedAgainWithTheirOwnPermissionsAndNeverOverAnotherFile(@TempDir Path scratch) throws IOException {
        var paths = new HashSet<Path>();
        for (int i = 0; i < 500; i++) {
            try (var file = i % 2 == 0 ? TemporaryFile.in(scratch) : TemporaryFile.privateIn(scratch)) {
                paths.add(file.path());
                if (i % 2 == 1) {
                    assertThat(Files.getPosixFilePermissions(file.path()))
                            .isEqualTo(PosixFilePermissions.fromString("rw-------"));
                }
            }
        }
        assertThat(paths).hasSizeLessThan(50);
        for (Path path : paths) {
            Files.writeString(path, "not ours");
        }
        try (var file = TemporaryFile.in(scratch)) {
            assertThat(file.path()).isNotIn(paths);
        }
        assertThat(paths).allSatisfy(path -> assertThat(path).hasContent("not ours"));
    }
}
