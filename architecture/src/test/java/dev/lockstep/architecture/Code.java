package dev.lockstep.architecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The main classes of every module in the checkout. */
final class Code {
    static final List<String> MODULES = modules();

    static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(MODULES.stream().map(Code::classes).toList());

    /** The modules whose top package is for users. */
    static final List<String> PUBLIC = List.of("runtime", "random", "life", "pricing", "particles", "spark");

    private Code() {}

    static Path classes(String module) {
        return Path.of("..", module, "target", "classes");
    }

    private static List<String> modules() {
        try (var folders = Files.list(Path.of(".."))) {
            return folders.filter(folder -> Files.isDirectory(folder.resolve("src/main/java/dev/lockstep")))
                    .map(folder -> folder.getFileName().toString())
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
