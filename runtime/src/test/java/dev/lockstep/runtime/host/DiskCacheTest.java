package dev.lockstep.runtime.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskCacheTest {
    private static final List<String> KEY = List.of("key");
    private static final byte[] OLD = {1, 2, 3};
    private static final byte[] NEW = {4, 5};

    @TempDir
    Path folder;

    @Test
    void makesContentOnce() {
        new DiskCache(folder).get(KEY, () -> OLD);
        assertThat(new DiskCache(folder).get(KEY, () -> NEW)).isEqualTo(OLD);
    }

    @Test
    void keysDifferInWhereTheirPartsEnd() {
        var cache = new DiskCache(folder);
        cache.get(List.of("ab", "c"), () -> OLD);
        assertThat(cache.get(List.of("a", "bc"), () -> NEW)).isEqualTo(NEW);
    }

    @Test
    void replacesAnEntryThatIsCutOrChangedAnywhere() throws IOException {
        var cache = new DiskCache(folder);
        cache.get(KEY, () -> OLD);
        Path entry = entries().getFirst();
        byte[] whole = Files.readAllBytes(entry);
        for (int i = 0; i < whole.length; i++) {
            byte[] changed = whole.clone();
            changed[i] ^= 1;
            for (byte[] damaged : List.of(changed, Arrays.copyOf(whole, i))) {
                Files.write(entry, damaged);
                assertThat(cache.get(KEY, () -> NEW)).isEqualTo(NEW);
                assertThat(cache.get(KEY, () -> OLD)).isEqualTo(NEW);
            }
        }
    }

    @Test
    void worksWithoutAFolderThatCanBeWritten() throws IOException {
        // Permissions would not stop root, but a file in the folder's place stops everyone.
        var cache = new DiskCache(Files.createFile(folder.resolve("file")).resolve("cache"));
        assertThat(cache.get(KEY, () -> OLD)).isEqualTo(OLD);
        assertThat(cache.get(KEY, () -> NEW)).isEqualTo(NEW);
    }

    @Test
    void processesThatRaceAllSeeWholeEntriesAndLeaveNoLitter() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var racers = new ArrayList<Process>();
        for (int i = 0; i < 3; i++) {
            racers.add(new ProcessBuilder(
                            java,
                            "-cp",
                            System.getProperty("java.class.path"),
                            Racer.class.getName(),
                            folder.toString())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start());
        }
        for (Process racer : racers) {
            assertThat(racer.getInputStream().read()).isEqualTo(Racer.READY);
        }
        for (Process racer : racers) {
            racer.getOutputStream().close();
        }
        for (Process racer : racers) {
            assertThat(racer.waitFor()).isZero();
        }
        assertThat(entries()).hasSize(Racer.KEYS);
    }

    private List<Path> entries() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }

    /** Once its stdin closes, asks for the same keys as the other processes. */
    static final class Racer {
        static final int KEYS = 100;
        static final int READY = '!';

        public static void main(String[] args) throws IOException {
            System.out.write(READY);
            System.out.flush();
            System.in.readAllBytes();
            var cache = new DiskCache(Path.of(args[0]));
            for (int key = 0; key < KEYS; key++) {
                var content = new byte[100_000];
                new Random(key).nextBytes(content);
                if (!Arrays.equals(cache.get(List.of("key " + key), content::clone), content)) {
                    throw new AssertionError("wrong content for key " + key);
                }
            }
        }

        private Racer() {}
    }
}
