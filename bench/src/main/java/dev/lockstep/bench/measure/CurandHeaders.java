package dev.lockstep.bench.measure;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Nvrtc;
import dev.lockstep.runtime.host.Environment;
import dev.lockstep.runtime.host.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the headers of cuRAND's device API in a CUDA toolkit. That API needs no library. */
public final class CurandHeaders {
    public static final String ABSENT =
            "no baseline: set CUDA_HOME to a CUDA toolkit that has cuRAND, of NVRTC's version";

    private static final Pattern VERSION = Pattern.compile("#define CUDART_VERSION +([0-9]{4,6})");

    private CurandHeaders() {}

    /**
     * Adds the headers to a source, if they are found. It also turns on fast math, with which cuRAND's normals are
     * quickest.
     */
    public static Optional<KernelSource> addTo(KernelSource plain) {
        return toolkits()
                .flatMap(toolkit -> Stream.of("include", "targets/x86_64-linux/include", "targets/sbsa-linux/include")
                        .map(toolkit::resolve))
                .filter(folder -> Files.isRegularFile(folder.resolve("curand_kernel.h")))
                .filter(folder -> suit(folder, Nvrtc.get().version()))
                .findFirst()
                .map(headers -> addTo(plain, headers));
    }

    /**
     * Whether headers work with a version of NVRTC. NVRTC has some of its toolkit's headers built in, and the headers
     * of a later toolkit do not compile against those.
     */
    static boolean suit(Path headers, int compiler) {
        try {
            Matcher found = VERSION.matcher(Files.readString(headers.resolve("cuda_runtime_api.h"), ISO_8859_1));
            int version = found.find() ? Integer.parseInt(found.group(1)) : 0;
            return version / 1000 == compiler / 1000 && version <= compiler;
        } catch (IOException incomplete) {
            return false;
        }
    }

    private static KernelSource addTo(KernelSource plain, Path headers) {
        var options = new ArrayList<>(plain.options());
        options.remove("--fmad=false");
        options.addAll(List.of("--use_fast_math", "-default-device", "-I" + headers, "-I" + headers.resolve("cccl")));
        return new KernelSource(plain.name(), plain.text(), plain.headers(), options);
    }

    private static Stream<Path> toolkits() {
        Stream<Path> named = Stream.of("CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX")
                .flatMap(variable ->
                        Programs.folders(Environment.variables().getOrDefault(variable, ""), File.pathSeparator)
                                .stream());
        Stream<Path> usual = Stream.of(
                Nvrtc.get().file().toAbsolutePath().resolveSibling(".."),
                Path.of("/usr/local/cuda"),
                Path.of("/opt/cuda"),
                Path.of("/usr"));
        return Stream.concat(named, usual);
    }
}
