package dev.lockstep.bench.measure;

import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Nvrtc;
import dev.lockstep.runtime.host.Programs;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds cuRAND's device API, which is all in headers, where a CUDA toolkit has them. */
public final class CurandHeaders {
    public static final String ABSENT = "no baseline: set CUDA_HOME to a CUDA toolkit that has cuRAND";

    private CurandHeaders() {}

    /** A source with these headers, and with the fast and approximate functions that suit its normals best. */
    public static Optional<KernelSource> addTo(KernelSource plain) {
        return toolkits()
                .flatMap(toolkit -> Stream.of("include", "targets/x86_64-linux/include", "targets/sbsa-linux/include")
                        .map(toolkit::resolve))
                .filter(folder -> Files.isRegularFile(folder.resolve("curand_kernel.h")))
                .findFirst()
                .map(headers -> addTo(plain, headers));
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
                        Programs.folders(System.getenv().getOrDefault(variable, ""), File.pathSeparator).stream());
        Stream<Path> usual = Stream.of(
                Nvrtc.get().file().toAbsolutePath().resolveSibling(".."),
                Path.of("/usr/local/cuda"),
                Path.of("/opt/cuda"),
                Path.of("/usr"));
        return Stream.concat(named, usual);
    }
}
