package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the names in the launcher's {@code jvm.options}. The JVM silently ignores one that matches nothing. */
class JvmOptionsTest {
    /** The {@code class::method} in each compile command. */
    static List<String> methodPatterns() throws IOException {
        return Files.readAllLines(Path.of("src/dist/jvm.options")).stream()
                .filter(line -> line.startsWith("-XX:CompileCommand=") && line.contains("::"))
                .map(line -> line.split(",", -1)[1])
                .toList();
    }

    /**
     * The class must be named in full, but a wildcard after its name stands for the classes that are generated from it. The
     * method's name may contain the wildcard {@code *} anywhere.
     */
    @ParameterizedTest
    @MethodSource("methodPatterns")
    void eachCompileCommandMatchesAMethod(String pattern) throws ClassNotFoundException {
        String[] parts = pattern.split("::", 2);
        Class<?> type = Class.forName(
                parts[0].replaceFirst("\\*$", ""), false, getClass().getClassLoader());

        assertThat(type.getDeclaredMethods())
                .extracting(Method::getName)
                .anyMatch(name -> name.matches(parts[1].replace("*", ".*")));
    }
}
