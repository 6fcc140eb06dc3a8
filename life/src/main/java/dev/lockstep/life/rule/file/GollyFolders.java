package dev.lockstep.life.rule.file;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Finds the rule folders of a Golly that is installed on this machine. */
final class GollyFolders {
    private GollyFolders() {}

    /** Returns the folders that exist. Those of the user's own rules come first, as they do in Golly. */
    static List<Path> find() {
        Path home = Path.of(System.getProperty("user.home"));
        List<Path> roots = new ArrayList<>();
        roots.add(home.resolve(".golly"));
        roots.add(home.resolve("Library/Application Support/Golly"));
        pathList("APPDATA").forEach(data -> roots.add(data.resolve("Golly")));
        for (Path folder : pathList("PATH")) {
            for (String program : List.of("golly", "bgolly", "Golly.exe", "bgolly.exe")) {
                addFoldersOfProgram(folder.resolve(program), roots);
            }
        }
        roots.add(Path.of("/usr/local/share/golly"));
        roots.add(Path.of("/usr/share/golly"));
        roots.addAll(applications());
        return roots.stream()
                .map(root -> root.resolve("Rules"))
                .filter(Files::isDirectory)
                .distinct()
                .toList();
    }

    /** Returns the folders that an environment variable lists. */
    static List<Path> pathList(String variable) {
        List<Path> folders = new ArrayList<>();
        for (String entry :
                Objects.requireNonNullElse(System.getenv(variable), "").split(File.pathSeparator, -1)) {
            try {
                if (!entry.isBlank()) {
                    folders.add(Path.of(entry));
                }
            } catch (InvalidPathException e) {
                // Such an entry names no folder, so it holds no rules.
            }
        }
        return folders;
    }

    /** Golly's own downloads keep the rules beside the program, and a system's packages keep them under "share". */
    private static void addFoldersOfProgram(Path program, List<Path> roots) {
        try {
            Path folder = Files.isRegularFile(program) ? program.toRealPath().getParent() : null;
            if (folder != null) {
                roots.add(folder);
                roots.add(folder.resolveSibling("share").resolve("golly"));
            }
        } catch (IOException e) {
            // A program that cannot be examined is not counted as installed.
        }
    }

    /** Returns the folders that Golly's downloads for macOS unpack into, with the latest version first. */
    private static List<Path> applications() {
        List<Path> folders = new ArrayList<>();
        try (DirectoryStream<Path> listing = Files.newDirectoryStream(Path.of("/Applications"), "[Gg]olly*")) {
            listing.forEach(folders::add);
        } catch (IOException | DirectoryIteratorException e) {
            return List.of();
        }
        folders.sort(Comparator.reverseOrder());
        return folders;
    }
}
