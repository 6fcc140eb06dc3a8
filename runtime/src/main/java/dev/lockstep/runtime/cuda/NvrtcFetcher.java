package dev.lockstep.runtime.cuda;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.DiskCache;
import dev.lockstep.runtime.host.Environment;
import dev.lockstep.runtime.host.Programs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Installs NVRTC in the cache folder through a package manager that the user already has, so that their mirrors,
 * proxies and checksums apply. It fetches 12.9, the last release that reaches back to sm_50.
 */
public final class NvrtcFetcher {
    private static final String CONDA_PACKAGE = "cuda-nvrtc=12.9";
    private static final String PIP_PACKAGE = "nvidia-cuda-nvrtc-cu12==12.9.86";
    private static final String MAVEN_ARTIFACT = "org.bytedeco:cuda-redist:12.9-9.10-1.5.12";
    private static final String MAVEN_GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy";
    private static final String BY_HAND = "install it with 'conda install -c conda-forge " + CONDA_PACKAGE
            + "', with 'pip install " + PIP_PACKAGE + "', or as part of NVIDIA's CUDA toolkit";
    private static final int POLL_MILLIS = 100;

    /**
     * The package managers that can fetch NVRTC, smallest download first. Each leaves its files somewhere below a
     * scratch folder.
     */
    private enum PackageManager {
        CONDA,
        PIP,
        MAVEN;

        List<String> programs() {
            return switch (this) {
                case CONDA -> List.of("micromamba", "mamba", "conda");
                case PIP -> List.of("pip3", "pip");
                case MAVEN -> List.of("mvn");
            };
        }

        List<String> arguments(Path scratch) {
            String target = scratch.resolve("download").toString();
            return switch (this) {
                case CONDA ->
                    List.of("create", "-y", "-p", target, "--override-channels", "-c", "conda-forge", CONDA_PACKAGE);
                case PIP -> List.of("download", "--no-deps", "--only-binary=:all:", "-d", target, PIP_PACKAGE);
                case MAVEN ->
                    List.of(
                            "-B",
                            "-q",
                            MAVEN_GOAL,
                            "-Dartifact=" + MAVEN_ARTIFACT + ":jar:" + classifier(),
                            "-DoutputDirectory=" + target);
            };
        }

        private static String classifier() {
            if (NvrtcFileNames.current() == NvrtcFileNames.WINDOWS) {
                return "windows-x86_64";
            }
            return "aarch64".equals(System.getProperty("os.arch")) ? "linux-arm64" : "linux-x86_64";
        }
    }

    private final NvrtcFileNames names = NvrtcFileNames.current();
    private final Path folder;
    private final String path;
    private final Predicate<Path> loads;

    /** Installs in {@code folder} with the programs in {@code path}, and keeps only a compiler that {@code loads}. */
    NvrtcFetcher(Path folder, String path, Predicate<Path> loads) {
        this.folder = folder.toAbsolutePath();
        this.path = path;
        this.loads = loads;
    }

    static Path folder() {
        return DiskCache.root().resolve("nvrtc");
    }

    /**
     * Installs NVRTC unless an earlier call did, and returns its file.
     *
     * @param messages receives a line for each package manager that is tried
     * @throws UnavailableException with the ways to install it by hand, if no package manager could
     */
    public static Path fetch(Consumer<String> messages, Monitor monitor) throws IOException {
        if (System.getProperty("os.name", "").startsWith("Mac")) {
            throw new UnavailableException("there is no NVRTC for macOS: Lockstep runs on the CPU there");
        }
        String path = Environment.variables().getOrDefault("PATH", "");
        return new NvrtcFetcher(folder(), path, file -> NvrtcLocator.open(file).isPresent()).install(messages, monitor);
    }

    Path install(Consumer<String> messages, Monitor monitor) throws IOException {
        if (!DiskCache.canWrite(folder)
                && (!Files.isDirectory(folder) || installed().isEmpty())) {
            throw new UnavailableException(
                    "NVRTC cannot be fetched into " + folder + ": set LOCKSTEP_CACHE to a folder that can be written");
        }
        Optional<Path> installed = installed();
        var logs = new ArrayList<String>();
        for (PackageManager manager : PackageManager.values()) {
            Optional<Path> program = manager.programs().stream()
                    .flatMap(name -> Programs.find(name, path).stream())
                    .findFirst();
            if (installed.isEmpty() && program.isPresent() && !monitor.cancelled()) {
                Path log = folder.resolve(program.get().getFileName() + ".log");
                messages.accept("fetching NVRTC with " + program.get());
                logs.add(log.toString());
                download(manager, program.get(), log, monitor);
                installed = installed();
            }
        }
        return installed.orElseThrow(() -> new UnavailableException(
                logs.isEmpty()
                        ? "NVRTC cannot be fetched without conda, pip or Maven on the PATH: " + BY_HAND
                        : "NVRTC could not be fetched (see " + String.join(" and ", logs) + "): " + BY_HAND));
    }

    /**
     * Returns the folder's compiler if it works. Files that do not work are deleted, so that they cannot hide another
     * compiler.
     */
    private Optional<Path> installed() throws IOException {
        List<Path> files;
        try (Stream<Path> entries = Files.list(folder)) {
            files = entries.filter(this::isWanted).toList();
        }
        Optional<Path> compiler = files.stream()
                .filter(names::isCompiler)
                .filter(file -> files.stream().anyMatch(names::isBuiltins) && loads.test(file))
                .findFirst();
        if (compiler.isEmpty()) {
            for (Path file : files) {
                Files.deleteIfExists(file);
            }
        }
        return compiler;
    }

    private void download(PackageManager manager, Path program, Path log, Monitor monitor) throws IOException {
        Path scratch = Files.createTempDirectory(folder, "fetch");
        try {
            var command = new ArrayList<>(List.of(program.toString()));
            command.addAll(manager.arguments(scratch));
            var builder = new ProcessBuilder(command)
                    .directory(scratch.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile());
            if (succeeds(builder, monitor)) {
                unpack(scratch);
            }
        } finally {
            for (Path file : tree(scratch).reversed()) {
                Files.delete(file);
            }
        }
    }

    private static boolean succeeds(ProcessBuilder builder, Monitor monitor) {
        try {
            Process process = builder.start();
            try {
                process.getOutputStream().close();
                while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                    if (monitor.cancelled()) {
                        return false;
                    }
                }
                return process.exitValue() == 0;
            } finally {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly().waitFor();
            }
        } catch (IOException cannotStart) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private void unpack(Path scratch) throws IOException {
        List<Path> files = tree(scratch);
        keep(files, scratch);
        for (Path file : files) {
            if (file.toString().endsWith(".jar") || file.toString().endsWith(".whl")) {
                try (FileSystem archive = FileSystems.newFileSystem(file)) {
                    keep(tree(archive.getPath("/")), scratch);
                }
            }
        }
    }

    /**
     * Moves the libraries into place. Each appears atomically, builtins first, so another process never loads half an
     * installation.
     */
    private void keep(List<Path> files, Path scratch) throws IOException {
        List<Path> wanted = files.stream()
                .filter(file -> isWanted(file) && !Files.isSymbolicLink(file))
                .sorted(Comparator.comparing(names::isCompiler))
                .toList();
        for (Path file : wanted) {
            Path partial = Files.copy(file, scratch.resolve("partial"));
            Files.move(partial, folder.resolve(String.valueOf(file.getFileName())), ATOMIC_MOVE);
        }
    }

    private boolean isWanted(Path file) {
        return names.isCompiler(file) || names.isBuiltins(file);
    }

    private static List<Path> tree(Path top) throws IOException {
        try (Stream<Path> files = Files.walk(top)) {
            return files.toList();
        }
    }
}
