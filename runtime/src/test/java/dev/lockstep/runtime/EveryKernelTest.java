package dev.lockstep.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.runtime.cuda.KernelSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Checks that every kernel of every module is covered by a call of {@link Needs#everyKernelCompiles}. */
class EveryKernelTest {
    private static final Pattern CALL = Pattern.compile("Needs\\.everyKernelCompiles\\(\\s*(\\w+)\\.class");

    @Test
    void eachPackageWithAKernelHasATestThatCompilesIt() throws IOException {
        var kernels = new ArrayList<Path>();
        try (Stream<Path> modules = Files.list(Needs.file(Path.of("../pom.xml")).getParent())) {
            for (Path module : modules.toList()) {
                Path resources = module.resolve("src/main/resources");
                List<String> named = namedInTests(module);
                for (Path file : filesIn(resources, ".*[.]cuh?")) {
                    if (!Needs.kernelsIn(Files.readString(file)).isEmpty()) {
                        kernels.add(file);
                        Path classes = module.resolve("src/main/java").resolve(resources.relativize(file.getParent()));
                        assertThat(named)
                                .as("the classes given to Needs.everyKernelCompiles, for %s", file)
                                .anyMatch(name -> Files.exists(classes.resolve(name + ".java")));
                    }
                }
            }
        }
        assertThat(kernels).anyMatch(file -> file.endsWith("soups.cu"));
    }

    @Test
    void aKernelThatIsLeftOutIsNamed() throws ClassNotFoundException {
        Needs.nvrtc();
        Class<?> beside = Class.forName("dev.lockstep.runtime.cuda.NvrtcTest");
        var probes = KernelSource.of("probes.cu", KernelSource.read(beside.getResourceAsStream("probes.cu")));
        var renamed = new KernelSource(probes.name(), probes.text(), probes.headers(), List.of("-Decho=other"));
        assertThatThrownBy(() -> Needs.everyKernelCompiles(beside, _ -> List.of(renamed)))
                .hasMessageContaining("echo of probes.cu was not compiled");
        assertThatThrownBy(() -> Needs.everyKernelCompiles(beside, _ -> List.of()))
                .hasMessageContaining("add of probes.cu was not compiled");
    }

    private static List<String> namedInTests(Path module) throws IOException {
        var names = new ArrayList<String>();
        for (Path test : filesIn(module.resolve("src/test/java"), ".*[.]java")) {
            CALL.matcher(Files.readString(test)).results().forEach(call -> names.add(call.group(1)));
        }
        return names;
    }

    private static List<Path> filesIn(Path folder, String names) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().matches(names)).toList();
        }
    }
}
