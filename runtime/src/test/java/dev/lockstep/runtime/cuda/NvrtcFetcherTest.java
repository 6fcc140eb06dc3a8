package dev.lockstep.runtime.cuda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The package managers here are shell scripts that leave what the real ones leave. */
@DisabledOnOs(OS.WINDOWS)
class NvrtcFetcherTest {
    private final List<String> messages = new ArrayList<>();

    @TempDir
    Path programs;

    @TempDir
    Path folder;

    private void program(String name, String script) throws IOException {
        Path file = Files.writeString(programs.resolve(name), "#!/bin/sh\necho \"$@\"\n" + script + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
    }

    private void pip() throws IOException {
        Path wheel = programs.resolve("nvidia_cuda_nvrtc_cu12-12.9.86-py3-none-manylinux2010_x86_64.whl");
        try (var zip = new ZipOutputStream(Files.newOutputStream(wheel))) {
            for (String name : List.of("libnvrtc.so.12", "libnvrtc.alt.so.12", "libnvrtc-builtins.so.12.9")) {
                zip.putNextEntry(new ZipEntry("nvidia/cuda_nvrtc/lib/" + name));
                zip.write(name.getBytes(UTF_8));
            }
        }
        program("pip", "while [ \"$1\" != -d ]; do shift; done; mkdir \"$2\"; cp '" + wheel + "' \"$2\"");
    }

    private Path install(Predicate<Path> loads, Monitor monitor) throws IOException {
        return new NvrtcFetcher(folder, programs.toString(), loads).install(messages::add, monitor);
    }

    @Test
    void aFolderThatCannotBeMadeNamesTheRemedy() throws IOException {
        pip();
        folder = Files.createFile(folder.resolve("a file")).resolve("nvrtc");
        assertThatThrownBy(() -> install(_ -> true, Monitor.NONE))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("set LOCKSTEP_CACHE");
    }

    @Test
    void keepsOnlyTheTwoLibrariesOfAWheel() throws IOException {
        pip();
        assertThat(install(_ -> true, Monitor.NONE)).hasContent("libnvrtc.so.12");
        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder("libnvrtc.so.12", "libnvrtc-builtins.so.12.9", "pip.log");
    }

    @Test
    void movesOnWhenAManagerFailsAndDoesNotFetchTwice() throws IOException {
        program("conda", "exit 1");
        pip();
        Path first = install(_ -> true, Monitor.NONE);
        assertThat(install(_ -> true, Monitor.NONE)).isEqualTo(first);
        assertThat(messages).hasSize(2);
        assertThat(folder.resolve("conda.log")).content().contains("--override-channels -c conda-forge");
    }

    @Test
    void removesALibraryThatDoesNotLoad() throws IOException {
        pip();
        assertThatThrownBy(() -> install(_ -> false, Monitor.NONE))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("pip.log");
        assertThat(folder.toFile().list()).containsExactly("pip.log");
    }

    @Test
    void saysHowToInstallWhenThereIsNoManager() {
        assertThatThrownBy(() -> install(_ -> true, Monitor.NONE))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContainingAll("conda install", "pip install", "toolkit");
    }

    @Test
    @Timeout(120)
    void stopsAManagerWhenCancelled() throws IOException {
        program("conda", "exec sleep 600");
        pip();
        Monitor onceStarted = new Monitor() {
            @Override
            public boolean cancelled() {
                return !messages.isEmpty();
            }
        };
        assertThatThrownBy(() -> install(_ -> true, onceStarted)).isInstanceOf(UnavailableException.class);
        assertThat(folder.toFile().list()).containsExactly("conda.log");
    }
}
