package dev.lockstep.bench.rng;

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

/** The peer: cuRAND's device API, which is all in headers, where a CUDA toolkit has them. */
final class Curand {
    /** A generator's name, and how its kernels' names start. */
    record Peer(String name, String kernel) {}

    static final List<Peer> PEERS = List.of(
            new Peer("cuRAND Philox4x32-10", "philox"),
            new Peer("cuRAND XORWOW", "xorwow"),
            new Peer("cuRAND MRG32k3a", "mrg"),
            new Peer("cuRAND MTGP32", "mtgp"));

    static final String ABSENT = "no baseline: set CUDA_HOME to a CUDA toolkit that has cuRAND";

    private Curand() {}

    /** The peers' kernels, with the fast and approximate functions that suit their normals best. */
    static Optional<KernelSource> source() {
        return toolkits()
                .flatMap(toolkit -> Stream.of("include", "targets/x86_64-linux/include", "targets/sbsa-linux/include")
                        .map(toolkit::resolve))
                .filter(folder -> Files.isRegularFile(folder.resolve("curand_kernel.h")))
                .findFirst()
                .map(Curand::source);
    }

    private static KernelSource source(Path headers) {
        KernelSource plain = KernelDraws.source("curand.cu");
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
