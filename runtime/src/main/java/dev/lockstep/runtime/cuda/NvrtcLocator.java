package dev.lockstep.runtime.cuda;

import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.Environment;
import dev.lockstep.runtime.host.Programs;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds NVRTC on this machine. It goes through one list of {@linkplain #installations installation folders}, looks in the
 * same subfolders of each, and takes the first library that suits the driver and its GPUs. docs/install.md gives the same
 * list to users, so change the two together.
 *
 * @param root the root of the file system, which tests replace
 * @param fetched the folder in which {@link NvrtcFetcher} installs
 */
record NvrtcLocator(NvrtcFileNames names, Map<String, String> environment, Path root, Path fetched) {
    private static final String VARIABLE = "LOCKSTEP_NVRTC";
    private static final String CONDA_HOMES = "{miniforge3,miniconda3,anaconda3,mambaforge,micromamba,.conda}";

    /** Where CUDA toolkits are usually installed, below the root of the file system. */
    private static final List<String> USUAL_TOOLKITS = List.of(
            "usr/local/cuda",
            "usr/local/cuda-*",
            "opt/cuda",
            "opt/nvidia/hpc_sdk/*/*/cuda/*",
            "usr",
            "usr/local",
            "Program Files/NVIDIA GPU Computing Toolkit/CUDA/v*");

    /**
     * Where the library lies within a toolkit, a conda environment, a Python installation or a folder of Python packages.
     * The wheels' folder is {@code nvidia/cuda_nvrtc} up to CUDA 12, and {@code nvidia/cu13} in CUDA 13.
     */
    private static final List<String> LINUX_SUBFOLDERS = List.of(
            "",
            "lib64",
            "lib",
            "targets/*/lib",
            "lib/*-linux-gnu",
            "lib{,64}/python3*/{site,dist}-packages/nvidia/cu*/lib",
            "nvidia/cu*/lib");

    private static final List<String> WINDOWS_SUBFOLDERS = List.of(
            "",
            "bin",
            "bin/x64",
            "Library/bin",
            "Library/bin/x64",
            "Lib/site-packages/nvidia/cu*/bin",
            "Lib/site-packages/nvidia/cu*/bin/x86_64",
            "nvidia/cu*/bin",
            "nvidia/cu*/bin/x86_64");

    /**
     * Finds and loads this machine's compiler. If {@code LOCKSTEP_NVRTC} is set, no other place is searched.
     *
     * @throws UnavailableException if no compiler loads
     */
    static Nvrtc load() {
        Map<String, String> environment = Environment.variables();
        Path root = Path.of(environment.getOrDefault("SystemDrive", "") + "/");
        var locator = new NvrtcLocator(NvrtcFileNames.current(), environment, root, NvrtcFetcher.folder());
        String chosen = environment.getOrDefault(VARIABLE, "");
        if (chosen.isBlank()) {
            return pick(locator.candidates())
                    .orElseThrow(() -> CudaDriver.needsNvrtc(
                            "NVRTC, the CUDA compiler, was not found", "set " + VARIABLE + " to its file"));
        }
        return pick(locator.at(Path.of(chosen)))
                .orElseThrow(() -> CudaDriver.unavailable(
                        VARIABLE + " is '" + chosen + "', but no NVRTC 11.2 or later loads from there",
                        "correct or unset it"));
    }

    /** The folders that may hold an installation, in the order in which they are searched. */
    private List<Path> installations() {
        var condaHomes = new ArrayList<>(variables("MAMBA_ROOT_PREFIX"));
        condaHomes.addAll(below(variables("HOME", "USERPROFILE"), CONDA_HOMES));
        List<Path> path = variables("PATH");
        return Stream.of(
                        List.of(fetched),
                        variables("CUDA_HOME", "CUDA_PATH"),
                        // An nvcc on the PATH may be a link into its toolkit.
                        parents(parents(below(path, "nvcc{,.exe}").stream()
                                .map(NvrtcLocator::real)
                                .toList())),
                        below(List.of(root), USUAL_TOOLKITS),
                        variables("CONDA_PREFIX"),
                        condaHomes,
                        below(condaHomes, "envs/*"),
                        variables("PYTHONPATH", "VIRTUAL_ENV"),
                        parents(path),
                        path,
                        below(variables("HOME"), ".local"),
                        variables("LD_LIBRARY_PATH"))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** Lists every NVRTC library in the search order, without loading any. */
    List<Path> candidates() {
        return compilersIn(installations());
    }

    /** Lists the libraries at a path that the user chose, which may be the file, its folder, or its installation. */
    List<Path> at(Path chosen) {
        return Files.isDirectory(chosen) ? compilersIn(List.of(chosen)) : List.of(chosen);
    }

    /** Picks the library that fits best. Each takes some 100 MB, so none is loaded after the first that fits fully. */
    private static Optional<Nvrtc> pick(List<Path> files) {
        var loaded = new ArrayList<Nvrtc>();
        for (Path file : files) {
            Optional<Nvrtc> compiler = open(file);
            if (compiler.filter(found -> found.fit() == NvrtcFit.NATIVE).isPresent()) {
                return compiler;
            }
            compiler.ifPresent(loaded::add);
        }
        return loaded.stream()
                .filter(compiler -> compiler.fit() == NvrtcFit.THROUGH_PTX)
                .findFirst()
                .or(() -> loaded.stream().findFirst());
    }

    /** Loads a library. The result is empty if the file is damaged, too old or for another processor. */
    static Optional<Nvrtc> open(Path file) {
        try {
            // The compiler asks the system's loader for its builtins by name, which finds them only if they are loaded.
            builtinsOf(file, NvrtcFileNames.current()).forEach(NativeLibrary::load);
            return Optional.of(new Nvrtc(file))
                    .filter(compiler -> !compiler.architectures().isEmpty());
        } catch (IllegalArgumentException | UnavailableException | CudaException unusable) {
            return Optional.empty();
        }
    }

    /** Lists the builtins libraries that lie beside a compiler. */
    static List<Path> builtinsOf(Path compiler, NvrtcFileNames names) {
        return below(parents(List.of(compiler)), "*nvrtc*").stream()
                .filter(names::isBuiltins)
                .toList();
    }

    private List<Path> compilersIn(List<Path> installations) {
        List<Path> folders =
                below(installations, names == NvrtcFileNames.LINUX ? LINUX_SUBFOLDERS : WINDOWS_SUBFOLDERS);
        return below(folders.stream().distinct().toList(), "*nvrtc*").stream()
                .filter(file -> names.isCompiler(file) && Files.isRegularFile(file))
                .map(NvrtcLocator::real)
                .distinct()
                .toList();
    }

    private List<Path> variables(String... variables) {
        return Stream.of(variables)
                .flatMap(name -> Programs.folders(environment.getOrDefault(name, ""), names.listSeparator()).stream())
                .toList();
    }

    private static List<Path> parents(List<Path> files) {
        return files.stream()
                .flatMap(file -> Stream.ofNullable(file.getParent()))
                .toList();
    }

    private static List<Path> below(List<Path> folders, String glob) {
        return below(folders, List.of(glob));
    }

    /** Lists the existing paths that match the globs, folder by folder. */
    private static List<Path> below(List<Path> folders, List<String> globs) {
        var found = new ArrayList<Path>();
        for (Path folder : folders) {
            for (String glob : globs) {
                Stream<Path> matches = Stream.of(folder);
                for (String part : glob.split("/", -1)) {
                    matches = part.contains("*") || part.contains("{")
                            ? matches.flatMap(parent -> children(parent, part).stream())
                            : matches.map(parent -> parent.resolve(part));
                }
                matches.filter(Files::exists).forEach(found::add);
            }
        }
        return found;
    }

    /** Lists a folder's matching entries in descending order of name, which puts newer versions first. */
    private static List<Path> children(Path folder, String glob) {
        var children = new ArrayList<Path>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
            entries.forEach(children::add);
        } catch (IOException | DirectoryIteratorException absentOrUnreadable) {
            return List.of();
        }
        children.sort(Comparator.reverseOrder());
        return children;
    }

    private static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException brokenLink) {
            return file;
        }
    }
}
