package dev.lockstep.cli.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.lockstep.cli.Invocation;
import dev.lockstep.life.CensusFile;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file lock belongs to a process, so only another process can show that it is still held. */
class CensusLockTest {
    @Test
    void aRefusedSecondOpenLeavesTheFileLockedAgainstOtherProcesses(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("soups.census");
        try (var _ = CensusFile.open(file)) {
            assertThatIOException().isThrownBy(() -> CensusFile.open(folder.resolve("./soups.census")));
            Invocation other =
                    new ChildProcess(folder, Map.of()).run("life", "census", "--soups", "1", "-o", file.toString());
            assertThat(other.code()).isEqualTo(2);
            assertThat(other.err()).contains("another census");
        }
    }
}
