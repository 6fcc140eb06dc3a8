package dev.lockstep.runtime.host;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds outside programs as a shell would, except that it never looks in the working folder. */
public final class Programs {
    private static final List<String> ENDINGS =
            File.separatorChar == '\\' ? List.of(".exe", ".cmd", ".bat") : List.of("");

    private Programs() {}

    /** Finds a program on this process's PATH. */
    public static Optional<Path> find(String name) {
        return find(name, Environment.variables().getOrDefault("PATH", ""));
    }

    /** Finds a program in the given value of PATH. */
    public static Optional<Path> find(String name, String path) {
        return folders(path, File.pathSeparator).stream()
                .flatMap(folder -> ENDINGS.stream().map(ending -> folder.resolve(name + ending)))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    /** Splits a list such as PATH into its folders, and leaves out those that are not absolute. */
    public static List<Path> folders(String list, String separator) {
        var folders = new ArrayList<Path>();
        for (String entry : list.split(separator, -1)) {
            // Windows allows quotes around a folder.
            absolute(separator.equals(";") ? entry.replace("\"", "") : entry).ifPresent(folders::add);
        }
        return folders;
    }

    private static Optional<Path> absolute(String entry) {
        try {
            return Optional.of(Path.of(entry)).filter(Path::isAbsolute);
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }
}
