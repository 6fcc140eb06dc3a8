package dev.lockstep.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchIOException;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks that an interrupted copy into a file leaves a complete version of either the old content or the new. */
class FileReplacementTest {
    @TempDir
    Path folder;

    /** Copies over "old" in a file that takes one byte of a write and then fails. */
    private IOException failToCopy(String content) throws IOException {
        Path target = Files.writeString(folder.resolve("out"), "old");
        try (var temporary = TemporaryFile.privateIn(folder);
                var file = new RandomAccessFile(target.toFile(), "rw") {
                    @Override
                    public void write(byte[] bytes) throws IOException {
                        write(bytes, 0, 1);
                        throw new IOException("No space left on device");
                    }
                }) {
            Files.writeString(temporary.path(), content);

            return catchIOException(() -> FileReplacement.overwrite(file, temporary.path()));
        }
    }

    private List<Path> otherFiles() throws IOException {
        try (var files = Files.list(folder)) {
            return files.filter(file -> !file.endsWith("out")).toList();
        }
    }

    @Test
    void aFailurePastTheOldEndLeavesTheFileAsItWas() throws IOException {
        assertThat(failToCopy("new and longer")).hasMessage("No space left on device");
        assertThat(folder.resolve("out")).hasContent("old");
        assertThat(otherFiles()).isEmpty();
    }

    @Test
    void aFailureWithinTheOldContentKeepsTheNewAndSaysWhere() throws IOException {
        IOException failure = failToCopy("new");
        assertThat(otherFiles()).singleElement().satisfies(spare -> {
            assertThat(spare).hasContent("new");
            assertThat(failure).hasMessageEndingWith(spare.toString());
        });
    }
}
