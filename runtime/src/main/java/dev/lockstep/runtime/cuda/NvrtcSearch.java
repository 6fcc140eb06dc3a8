package dev.lockstep.runtime.cuda;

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
import java.util.stream.Stream;

/**
 * Lists the NVRTC libraries on a machine, without loading any.
 *
 * @param root the root of the file system
 * @param fetched where {@link NvrtcFetcher} installs
 */
record NvrtcSearch(NvrtcLayout layout, Map<String, String> environment, Path root, Path fetched) {
    private static final String CONDA_HOMES = "{miniforge3,miniconda3,anaconda3,mambaforge,micromamba,.conda}";

    /** Every library found, the one that the user most likely means first. */
    List<Path> candidates() {
        List<Path> onPath = variable("PATH").stream()
                .flatMap(bin -> Stream.of(bin, bin.resolve("..").normalize()))
                .toList();
        List<Path> condaHomes = join(
                variable("MAMBA_ROOT_PREFIX"), below(join(variable("HOME"), variable("USERPROFILE")), CONDA_HOMES));
        List<Path> condas = join(variable("CONDA_PREFIX"), condaHomes, below(condaHomes, "envs/*"));
        List<Path> prefixes = join(
                variable("CUDA_HOME"),
                variable("CUDA_PATH"),
                toolkitsOfNvcc(),
                below(List.of(root), layout.toolkits()),
                condas,
                onPath);
        List<Path> pythons = join(variable("VIRTUAL_ENV"), onPath, condas, below(variable("HOME"), ".local"));
        List<Path> packages = join(variable("PYTHONPATH"), below(pythons, layout.packageFolders()));
        return compilersIn(join(
                List.of(fetched),
                below(prefixes, layout.libraryFolders()),
                below(packages, layout.wheelFolders()),
                variable(layout == NvrtcLayout.LINUX ? "LD_LIBRARY_PATH" : "PATH")));
    }

    /** The libraries that a path chosen by the user stands for: a file, its folder, or a toolkit or environment. */
    List<Path> at(Path chosen) {
        return Files.isDirectory(chosen)
                ? compilersIn(join(List.of(chosen), below(List.of(chosen), layout.libraryFolders())))
                : List.of(chosen);
    }

    /** The libraries of the wheels in Python's package folders. */
    List<Path> inWheels(List<Path> packages) {
        return compilersIn(below(packages, layout.wheelFolders()));
    }

    /** The builtins libraries that lie beside a compiler. */
    static List<Path> builtinsOf(Path compiler, NvrtcLayout layout) {
        Path folder = compiler.getParent();
        return folder == null
                ? List.of()
                : children(folder, "*nvrtc*").stream()
                        .filter(layout::isBuiltins)
                        .toList();
    }

    private List<Path> toolkitsOfNvcc() {
        return below(variable("PATH"), "nvcc{,.exe}").stream()
                .map(nvcc -> real(nvcc).resolve("../..").normalize())
                .toList();
    }

    private List<Path> compilersIn(List<Path> folders) {
        return below(folders.stream().distinct().toList(), "*nvrtc*").stream()
                .filter(file -> layout.isCompiler(file) && Files.isRegularFile(file))
                .map(NvrtcSearch::real)
                .distinct()
                .toList();
    }

    private List<Path> variable(String name) {
        return Programs.folders(environment.getOrDefault(name, ""), layout.listSeparator());
    }

    private static List<Path> below(List<Path> folders, String glob) {
        return below(folders, List.of(glob));
    }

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

    /** In falling order of name, which puts newer versions first. */
    private static List<Path> children(Path folder, String glob) {
        var children = new ArrayList<Path>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
            entries.forEach(children::add);
        } catch (IOException | DirectoryIteratorException absentOrClosed) {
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

    @SafeVarargs
    private static List<Path> join(List<Path>... lists) {
        var all = new ArrayList<Path>();
        for (List<Path> list : lists) {
            all.addAll(list);
        }
        return all;
    }
}
