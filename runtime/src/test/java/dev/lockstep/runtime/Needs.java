package dev.lockstep.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Nvrtc;
import dev.lockstep.runtime.host.Programs;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.opentest4j.TestAbortedException;

/**
 * Gives tests what they need from the machine. If something is missing, the test is skipped with its name. It fails
 * instead if {@code LOCKSTEP_REQUIRE_GPU} is set and a GPU is missing, or if {@code CI} is set and any other tool is.
 *
 * <p>Tag a test that calls {@link #gpu} with "gpu", and also with "sanitizer" if it is small enough to run under
 * compute-sanitizer.
 */
public final class Needs {
    /** Pascal, Turing, Ampere and Blackwell desktop GPUs. */
    public static final List<Integer> DESKTOP_ARCHITECTURES = List.of(61, 75, 86, 120);

    private static final Pattern KERNEL =
            Pattern.compile("__global__(?:\\s+void\\s+(?:__launch_bounds__\\([^)]*\\)\\s*)?(\\w+))?");

    private Needs() {}

    /** The first GPU, with a compiler for its kernels. */
    public static Gpu gpu() {
        try {
            Gpu gpu = Gpu.get(0);
            Nvrtc.get();
            return gpu;
        } catch (UnavailableException e) {
            throw missing("a GPU: " + e.getMessage(), "LOCKSTEP_REQUIRE_GPU");
        }
    }

    public static Nvrtc nvrtc() {
        try {
            return Nvrtc.get();
        } catch (UnavailableException e) {
            throw missing("NVRTC: " + e.getMessage(), "CI");
        }
    }

    /**
     * Compiles sources for each desktop architecture, and fails unless the machine code has every kernel that lies beside
     * a class. It needs an NVRTC that knows them all, and first checks those that this one knows.
     *
     * @param elsewhere the files whose kernels another test compiles
     */
    public static void everyKernelCompiles(
            Class<?> beside, IntFunction<List<KernelSource>> sources, String... elsewhere) {
        Nvrtc nvrtc = nvrtc();
        Map<String, String> files = cudaFiles(beside);
        files.keySet().removeAll(List.of(elsewhere));
        // The assertion is made on this thread, because one from a parallel stream loses its message.
        List<String> missed = DESKTOP_ARCHITECTURES.parallelStream()
                .filter(nvrtc.architectures()::contains)
                .flatMap(architecture -> {
                    var images = new HashMap<KernelSource, String>();
                    for (KernelSource source : sources.apply(architecture)) {
                        images.put(source, new String(nvrtc.compile(strictly(source), architecture), ISO_8859_1));
                    }
                    return files.entrySet().stream()
                            .flatMap(file -> kernelsIn(file.getValue()).stream()
                                    .filter(kernel -> !isCompiled(kernel, file.getValue(), images))
                                    .map(kernel -> kernel + " of " + file.getKey() + " was not compiled for sm_"
                                            + architecture));
                })
                .toList();
        assertThat(missed).isEmpty();
        if (!nvrtc.architectures().containsAll(DESKTOP_ARCHITECTURES)) {
            throw missing("an NVRTC for all of " + DESKTOP_ARCHITECTURES, "CI");
        }
    }

    /** The assembler only warns of launch bounds that a GPU cannot meet. This makes that an error. */
    public static KernelSource strictly(KernelSource source) {
        var options = new ArrayList<>(source.options());
        options.add("--ptxas-options=--warning-as-error");
        return new KernelSource(source.name(), source.text(), source.headers(), options);
    }

    private static boolean isCompiled(String kernel, String text, Map<KernelSource, String> images) {
        return images.entrySet().stream()
                .anyMatch(image -> (image.getKey().text().equals(text)
                                || image.getKey().headers().containsValue(text))
                        && image.getValue().contains(".text." + kernel + "\0"));
    }

    /** The names of a source's kernels. One that is declared in an unknown way is "null", which no machine code has. */
    static List<String> kernelsIn(String text) {
        return KERNEL.matcher(text.replaceAll("//.*", ""))
                .results()
                .map(match -> String.valueOf(match.group(1)))
                .toList();
    }

    /** The text of each CUDA file in the package of a class, from its folder or its jar. */
    private static Map<String, String> cudaFiles(Class<?> beside) {
        try {
            Path home = Path.of(
                    beside.getProtectionDomain().getCodeSource().getLocation().toURI());
            String folder = beside.getPackageName().replace('.', '/');
            try (FileSystem jar = Files.isDirectory(home) ? null : FileSystems.newFileSystem(home);
                    var listed = Files.newDirectoryStream(
                            jar == null ? home.resolve(folder) : jar.getPath(folder), "*.{cu,cuh}")) {
                var files = new HashMap<String, String>();
                for (Path file : listed) {
                    files.put(file.getFileName().toString(), Files.readString(file));
                }
                assertThat(files).as("the CUDA files beside %s", beside).isNotEmpty();
                return files;
            }
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A program on the PATH. */
    public static Path program(String name) {
        return Programs.find(name).orElseThrow(() -> missing(name + " on the PATH", "CI"));
    }

    /** A file or folder that an outside package installs. */
    public static Path file(Path file) {
        if (!Files.exists(file)) {
            throw missing(file.toString(), "CI");
        }
        return file;
    }

    private static RuntimeException missing(String need, String promise) {
        return System.getenv().getOrDefault(promise, "").isEmpty()
                ? new TestAbortedException("needs " + need)
                : new IllegalStateException(promise + " is set, and this test needs " + need);
    }
}
