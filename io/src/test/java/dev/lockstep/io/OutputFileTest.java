package dev.lockstep.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
    private static final OutputFile.Content NEW = out -> out.write("new".getBytes(UTF_8));

    @TempDir
    Path folder;

    @Test
    void aFailureLeavesTheEarlierFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("out"), "old");
        assertThatThrownBy(() -> OutputFile.write(file, out -> {
                    NEW.writeTo(out);
                    throw new IOException("No space left on device");
                }))
                .hasMessage("cannot write " + file + ": No space left on device");
        assertThatThrownBy(() -> OutputFile.write(file, _ -> {
                    throw new IllegalStateException();
                }))
                .isInstanceOf(IllegalStateException.class);
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("out");
    }

    @Test
    void gzipsByName() throws IOException {
        Path file = folder.resolve("out.RLE.GZ");
        OutputFile.write(file, NEW);
        try (var in = new GZIPInputStream(Files.newInputStream(file))) {
            assertThat(in).hasContent("new");
        }
        assertThat(OutputFile.extension(file)).isEqualTo("rle");
    }

    @Test
    void checksAPathWithoutTouchingIt() throws IOException {
        assertThatThrownBy(() -> OutputFile.checkWritable(folder)).hasMessageEndingWith("it is a folder");
        assertThatThrownBy(() -> OutputFile.checkWritable(folder.resolve("absent/out")))
                .hasMessageEndingWith("there is no folder " + folder.resolve("absent"));
        OutputFile.checkWritable(folder.resolve("out"));
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void keepsPermissions() throws IOException {
        Path file = Files.writeString(folder.resolve("out"), "old");
        var permissions = PosixFilePermissions.fromString("rw-rw----");
        Files.setPosixFilePermissions(file, permissions);
        OutputFile.write(file, NEW);
        assertThat(file).hasContent("new");
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(permissions);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void followsLinksEvenToAFileThatIsYetToBeMade() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("real"));
        OutputFile.write(link, NEW);
        assertThat(link).isSymbolicLink();
        assertThat(folder.resolve("real")).hasContent("new");

        Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
        assertThatThrownBy(() -> OutputFile.write(loop, NEW)).hasMessageEndingWith("form a loop");
    }

    @Test
    @Timeout(30)
    @DisabledOnOs(OS.WINDOWS)
    void writesIntoAPipe() throws Exception {
        Path pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        Process reader = new ProcessBuilder("cat", pipe.toString()).start();
        try {
            OutputFile.write(pipe, NEW);
            assertThat(reader.getInputStream()).hasContent("new");
            assertThat(Files.isRegularFile(pipe)).isFalse();
        } finally {
            reader.destroy();
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void sharesARedirectedStdoutWithWhatIsPrinted() throws Exception {
        Path log = folder.resolve("log");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), ToStdout.class.getName())
                .redirectOutput(log.toFile())
                .start()
                .waitFor();
        assertThat(log).hasContent("before new after");
    }

    static final class ToStdout {
        private ToStdout() {}

        public static void main(String[] arguments) throws IOException {
            System.out.print("before ");
            OutputFile.write(Path.of("/dev/stdout"), out -> out.write("new".getBytes(UTF_8)));
            System.out.print(" after");
        }
    }
}
