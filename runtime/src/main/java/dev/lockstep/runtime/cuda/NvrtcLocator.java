package dev.lockstep.runtime.cuda;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.Environment;
import dev.lockstep.runtime.host.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Picks, from the NVRTC libraries on this machine, the first that suits the driver and its cards. */
final class NvrtcLocator {
    private static final String VARIABLE = "LOCKSTEP_NVRTC";
    private static final int PYTHON_SECONDS = 5;

    private NvrtcLocator() {}

    static Nvrtc load() {
        Path root = Path.of(Environment.variables().getOrDefault("SystemDrive", "") + "/");
        var search = new NvrtcSearch(NvrtcLayout.current(), Environment.variables(), root, NvrtcFetcher.folder());
        String chosen = Environment.variables().getOrDefault(VARIABLE, "");
        if (!chosen.isBlank()) {
            return pick(List.of(() -> search.at(Path.of(chosen))))
                    .orElseThrow(() -> Driver.unavailable(
                            VARIABLE + " is '" + chosen + "', but no NVRTC 11.2 or later loads from there",
                            "correct or unset it"));
        }
        return pick(List.of(
                        search::candidates,
                        () -> search.layout().loaderNames().stream()
                                .map(Path::of)
                                .toList(),
                        () -> search.inWheels(askPython())))
                .orElseThrow(() -> Driver.needsNvrtc(
                        "NVRTC, the CUDA compiler, was not found", "set " + VARIABLE + " to its file"));
    }

    /** Each library is some 100 MB, so the search ends at the first that suits fully. */
    private static Optional<Nvrtc> pick(List<Supplier<List<Path>>> sources) {
        var loaded = new ArrayList<Nvrtc>();
        for (Supplier<List<Path>> source : sources) {
            for (Path file : source.get()) {
                Optional<Nvrtc> compiler = open(file);
                if (compiler.filter(found -> found.fit() == NvrtcFit.NATIVE).isPresent()) {
                    return compiler;
                }
                compiler.ifPresent(loaded::add);
            }
        }
        return loaded.stream()
                .filter(compiler -> compiler.fit() == NvrtcFit.THROUGH_PTX)
                .findFirst()
                .or(() -> loaded.stream().findFirst());
    }

    /** Loads a library, unless it is damaged, too old or for another processor. */
    static Optional<Nvrtc> open(Path file) {
        try {
            // The compiler asks the loader for its builtins by name, which finds only what is already loaded.
            NvrtcSearch.builtinsOf(file, NvrtcLayout.current()).forEach(NativeLibrary::load);
            return Optional.of(new Nvrtc(file))
                    .filter(compiler -> !compiler.architectures().isEmpty());
        } catch (IllegalArgumentException | UnavailableException | CudaException unusable) {
            return Optional.empty();
        }
    }

    /** Shims and wrapper scripts hide where Python's packages are. Asking is slow, so it comes last. */
    private static List<Path> askPython() {
        Optional<Path> python = Programs.find("python3").or(() -> Programs.find("python"));
        if (python.isEmpty()) {
            return List.of();
        }
        try {
            Process process = new ProcessBuilder(
                            python.get().toString(), "-c", "import sys; print(chr(10).join(sys.path))")
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try (var output = process.getInputStream()) {
                return process.waitFor(PYTHON_SECONDS, TimeUnit.SECONDS)
                        ? Programs.folders(new String(output.readAllBytes(), UTF_8), "\\R")
                        : List.of();
            } finally {
                process.destroy();
            }
        } catch (IOException e) {
            return List.of();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return List.of();
        }
    }
}
