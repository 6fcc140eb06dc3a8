package dev.lockstep.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;

/** Builds {@code fake-driver.c}, which a new process then loads in place of NVIDIA's driver. */
public final class FakeDriver {
    private static final String LIBRARY = "libcuda.so.1";

    private FakeDriver() {}

    /** Puts the library in a folder, for {@code LD_LIBRARY_PATH}. */
    public static void build(Path folder) throws IOException, InterruptedException {
        Needs.nvrtc();
        Path source = folder.resolve("fake-driver.c");
        try (InputStream text = FakeDriver.class.getResourceAsStream("fake-driver.c")) {
            Files.copy(text, source);
        }
        String compiler = Needs.program("cc").toString();
        assertSucceeds(new ProcessBuilder(compiler, "-shared", "-fPIC", "-o", LIBRARY, source.toString())
                .directory(folder.toFile()));
    }

    /** Runs a class's {@code main} on the fake driver, and fails with its output unless it succeeds. */
    public static void run(Class<?> main, Path folder) throws IOException, InterruptedException {
        build(folder);
        var java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName());
        java.environment().merge("LD_LIBRARY_PATH", folder.toString(), (others, ours) -> ours + ":" + others);
        assertSucceeds(java);
    }

    private static void assertSucceeds(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as("%s", output).isZero();
    }

    /** In a process on the fake driver: from now on, the functions whose names have this prefix return the status. */
    @SuppressWarnings("restricted")
    public static void fail(String functions, int status) {
        try (var arena = Arena.ofConfined()) {
            int result = (int) Linker.nativeLinker()
                    .downcallHandle(
                            SymbolLookup.libraryLookup(LIBRARY, Arena.global()).findOrThrow("setFault"),
                            FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.ADDRESS))
                    .invokeExact(arena.allocateFrom(functions + " " + status));
            assertThat(result).isZero();
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    /** Ends what {@link #fail} began, unless that was sticky. */
    public static void recover() {
        fail("none", 0);
    }
}
