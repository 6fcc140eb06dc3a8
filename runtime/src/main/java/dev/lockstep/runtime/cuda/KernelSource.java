package dev.lockstep.runtime.cuda;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The complete input of one NVRTC compilation. NVRTC has no standard headers, so a source can include only those given
 * here.
 *
 * @param headers the text of each header, by the name that {@code #include} gives
 * @param options NVRTC's options, apart from the architecture
 */
public record KernelSource(String name, String text, Map<String, String> headers, List<String> options) {
    public KernelSource {
        headers = Map.copyOf(headers);
        options = List.copyOf(options);
    }

    /**
     * Creates a source in which the compiler fuses no multiply-adds of its own accord, so that a CPU can get the same
     * bits.
     */
    public static KernelSource of(String name, String text) {
        return new KernelSource(name, text, Map.of(), List.of("--std=c++17", "--fmad=false"));
    }

    /** Reads a resource as text. The caller opens it, because a module's resources are closed to other modules. */
    public static String read(@Nullable InputStream resource) {
        if (resource == null) {
            throw new IllegalStateException("a CUDA source file is missing from the build");
        }
        try (resource) {
            return new String(resource.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public KernelSource withHeader(String file, String content) {
        var more = new HashMap<>(headers);
        more.put(file, content);
        return new KernelSource(name, text, more, options);
    }

    /** Adds {@code occupancy.cuh}, for a kernel whose launch bounds ask for a number of blocks. */
    public KernelSource withOccupancyHeader() {
        return withHeader("occupancy.cuh", read(KernelSource.class.getResourceAsStream("occupancy.cuh")));
    }

    /** Defines a macro. */
    public KernelSource with(String macro, long value) {
        var more = new ArrayList<>(options);
        more.add("-D" + macro + "=" + value);
        return new KernelSource(name, text, headers, more);
    }
}
