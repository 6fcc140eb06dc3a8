package dev.lockstep.architecture;

import static dev.lockstep.architecture.Code.CLASSES;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.StringEntry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.Option;

/** The command line only parses and prints, and the libraries know nothing of it. */
class CommandLineTest {
    private static final int MAX_LINES = 5000;
    private static final Pattern FLAG = Pattern.compile("--[a-z][-a-z]*");
    private static final Pattern COMMAND =
            Pattern.compile("\\blockstep (life|view|rng|price|doctor|bench|spark|particles run)\\b");

    private static final Set<String> FLAGS = CLASSES.stream()
            .flatMap(type -> type.getMembers().stream())
            .flatMap(member -> member.tryGetAnnotationOfType(Option.class).stream())
            .flatMap(option -> Stream.of(option.names()))
            .collect(toSet());

    @Test
    void theCommandLineStaysSmall() throws IOException {
        int lines = 0;
        for (Path file : files(Path.of("../cli/src/main/java"), ".java")) {
            lines += Files.readAllLines(file).size();
        }
        assertThat(lines)
                .as("move what a Java user would also want into a library")
                .isBetween(1, MAX_LINES - 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"runtime", "io", "random", "life", "pricing", "particles", "viewer", "spark"})
    void noLibraryNamesAFlagOrACommand(String module) throws IOException {
        assertThat(FLAGS).contains("--device");
        for (Path file : files(Code.classes(module), ".class")) {
            for (PoolEntry entry : ClassFile.of().parse(file).constantPool()) {
                if (entry instanceof StringEntry string) {
                    String text = string.stringValue();
                    assertThat(text).as("a string in %s", file).doesNotContainPattern(COMMAND);
                    assertThat(FLAG.matcher(text).results().map(MatchResult::group))
                            .as("the flags in %s", file)
                            .doesNotContainAnyElementsOf(FLAGS);
                }
            }
        }
    }

    private static List<Path> files(Path folder, String extension) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            List<Path> files =
                    all.filter(file -> file.toString().endsWith(extension)).toList();
            assertThat(files).isNotEmpty();
            return files;
        }
    }
}
