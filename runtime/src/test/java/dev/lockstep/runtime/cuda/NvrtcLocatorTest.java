package dev.lockstep.runtime.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NvrtcLocatorTest {
    private final Map<String, String> environment = new HashMap<>();
    private Path root;

    @BeforeEach
    void makeRoot(@TempDir Path folder) throws IOException {
        root = folder.toRealPath();
    }

    private Path file(String name) throws IOException {
        Path file = root.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.createFile(file);
    }

    private void set(String variable, String folder) {
        environment.put(variable, root.resolve(folder).toString());
    }

    private NvrtcLocator locator(NvrtcFileNames names) {
        return new NvrtcLocator(names, environment, root, root.resolve("fetched"));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            LINUX,   NONE,            x,          fetched/libnvrtc.so.12
            LINUX,   NONE,            x,          usr/local/cuda/lib64/libnvrtc.so.13
            LINUX,   NONE,            x,          usr/local/cuda-12.4/targets/sbsa-linux/lib/libnvrtc.so.12.4.127
            LINUX,   NONE,            x,          usr/lib/x86_64-linux-gnu/libnvrtc.so.11.2
            LINUX,   NONE,            x,          usr/local/lib/libnvrtc.so.12
            LINUX,   CUDA_HOME,       my [cuda],  my [cuda]/lib64/libnvrtc.so
            LINUX,   CONDA_PREFIX,    env,        env/lib/libnvrtc.so.12
            LINUX,   HOME,            me,         me/miniforge3/envs/gpu/lib/libnvrtc.so.12
            LINUX,   HOME,            me,         me/.local/lib/python3.12/site-packages/nvidia/cu13/lib/libnvrtc.so.13
            LINUX,   VIRTUAL_ENV,     v,          v/lib/python3.9/site-packages/nvidia/cuda_nvrtc/lib/libnvrtc.so.12
            LINUX,   PATH,            py/bin,     py/lib/python3.12/dist-packages/nvidia/cu13/lib/libnvrtc.so.13
            LINUX,   PYTHONPATH,      site,       site/nvidia/cu13/lib/libnvrtc.so.13
            LINUX,   LD_LIBRARY_PATH, libs,       libs/libnvrtc.so.12
            WINDOWS, NONE,            x,          Program Files/NVIDIA GPU Computing Toolkit/CUDA/v12.6/bin/nvrtc64_120_0.dll
            WINDOWS, CUDA_PATH,       v13.0,      v13.0/bin/x64/nvrtc64_130_0.dll
            WINDOWS, CONDA_PREFIX,    env,        env/Library/bin/nvrtc64_120_0.dll
            WINDOWS, VIRTUAL_ENV,     v,          v/Lib/site-packages/nvidia/cuda_nvrtc/bin/nvrtc64_120_0.dll
            WINDOWS, PATH,            Python312,  Python312/Lib/site-packages/nvidia/cu13/bin/x86_64/nvrtc64_130_0.dll
            """)
    void findsEachInstallersLayout(NvrtcFileNames names, String variable, String value, String name)
            throws IOException {
        set(variable, value);
        Path library = file(name);
        assertThat(locator(names).candidates()).containsExactly(library);
    }

    @Test
    void followsALinkToNvccBackToItsToolkit() throws IOException {
        Path library = file("odd/place/lib64/libnvrtc.so.12");
        Path nvcc = file("odd/place/bin/nvcc");
        Files.createSymbolicLink(Files.createDirectories(root.resolve("links")).resolve("nvcc"), nvcc);
        set("PATH", "links");
        assertThat(locator(NvrtcFileNames.LINUX).candidates()).containsExactly(library);
    }

    @Test
    void putsWhatTheUserChoseFirstAndNewerBeforeOlder() throws IOException {
        set("CUDA_HOME", "chosen");
        set("CONDA_PREFIX", "conda");
        set("PYTHONPATH", "site");
        List<Path> expected = List.of(
                file("fetched/libnvrtc.so.12"),
                file("chosen/lib64/libnvrtc.so.12"),
                file("usr/local/cuda-13.0/lib64/libnvrtc.so.13"),
                file("usr/local/cuda-12.4/lib64/libnvrtc.so.12"),
                file("conda/lib/libnvrtc.so.12"),
                file("site/nvidia/cu13/lib/libnvrtc.so.13"));
        assertThat(locator(NvrtcFileNames.LINUX).candidates()).isEqualTo(expected);
    }

    @Test
    void listsALibraryOnceAndIgnoresSimilarNames() throws IOException {
        Path library = file("opt/cuda/lib64/libnvrtc.so.13.0.88");
        Path builtins = file("opt/cuda/lib64/libnvrtc-builtins.so.13.0");
        Files.createSymbolicLink(library.resolveSibling("libnvrtc.so.13"), library);
        Files.createSymbolicLink(library.resolveSibling("libnvrtc.so.12"), root.resolve("gone"));
        for (String name : List.of(
                "libnvrtc.alt.so.13", "libnvrtc-builtins.alt.so.13.0", "libnvrtc_static.a", "stubs/libnvrtc.so")) {
            file("opt/cuda/lib64/" + name);
        }
        assertThat(locator(NvrtcFileNames.LINUX).candidates()).containsExactly(library);
        assertThat(NvrtcLocator.builtinsOf(library, NvrtcFileNames.LINUX)).containsExactly(builtins);
    }

    @Test
    void aChosenPathMayBeTheFileItsFolderOrItsToolkit() throws IOException {
        Path library = file("kit/bin/nvrtc64_120_0.dll");
        for (Path chosen : List.of(library, root.resolve("kit/bin"), root.resolve("kit"))) {
            assertThat(locator(NvrtcFileNames.WINDOWS).at(chosen)).containsExactly(library);
        }
    }

    /** The rules are those of NVIDIA's minor-version compatibility. */
    @ParameterizedTest
    @CsvSource({
        "12090, 13000, 90, NATIVE",
        "12090, 12020, 90, NATIVE",
        "13000, 12080, 90, NONE",
        "13000, 13000, 61, NONE",
        "12040, 12080, 120, THROUGH_PTX",
        "12090, 12080, 120, NONE"
    })
    void judgesACompilerByDriverAndGpu(int compiler, int driver, int architecture, NvrtcFit fit) {
        assertThat(NvrtcFit.of(compiler, List.of(75, 80, 90), driver, List.of(architecture)))
                .isEqualTo(fit);
    }
}
