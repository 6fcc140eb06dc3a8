package dev.lockstep.runtime.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LaunchLogTest {
    @Test
    void addsALineForEachLaunchThatIsTheLongestSoFar(@TempDir Path folder) {
        Path file = folder.resolve("launches");
        DoubleStream.of(0.002, 0.001, 0.25, 0.25, 0.1).forEach(new LaunchLog(file, "step Owner")::add);
        assertThat(file).hasContent("2.000 step Owner\n250.000 step Owner\n");
    }
}
