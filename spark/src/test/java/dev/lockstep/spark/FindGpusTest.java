package dev.lockstep.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the discovery script. The expected counts follow NVIDIA's description of {@code CUDA_VISIBLE_DEVICES}. */
class FindGpusTest {
    private static final String NVIDIA_SMI = """
            #!/bin/sh
            if [ "$1" != -L ]; then printf '0, GPU-aa11\\n1, GPU-aa22\\n2, GPU-bb33\\n'; exit; fi
            printf 'GPU 0: A (UUID: GPU-aa11)\\nGPU 1: A (UUID: GPU-aa22)\\nGPU 2: A (UUID: GPU-bb33)\\n'
            if [ "$MIG" = true ]; then printf '  MIG 1g.5gb Device 0: (UUID: MIG-c1)\\n  MIG 1g.5gb Device 1: (UUID: MIG-c2)\\n'; fi
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            > false > "0","1","2"
            '' > false > ''
            2 > false > "0"
            2,1 > false > "0","1"
            0,2,-1,1 > false > "0","1"
            1,7,0 > false > "0"
            1,1 > false > ''
            GPU-bb,GPU-aa22 > false > "0","1"
            GPU-aa > false > ''
            > true > "0"
            MIG-c2 > true > "0"
            0,1 > true > "0","1"
            """)
    void listsWhatCudaWillShow(String visible, String mig, String addresses, @TempDir Path folder) throws Exception {
        Path mock = Files.writeString(folder.resolve("nvidia-smi"), NVIDIA_SMI);
        assertThat(mock.toFile().setExecutable(true)).isTrue();
        var script = new ProcessBuilder("src/dist/find-gpus").redirectErrorStream(true);
        script.environment().put("PATH", folder + ":" + System.getenv("PATH"));
        script.environment().put("MIG", mig);
        script.environment().compute("CUDA_VISIBLE_DEVICES", (_, _) -> visible);
        assertThat(new String(script.start().getInputStream().readAllBytes(), UTF_8))
                .isEqualTo("{\"name\":\"gpu\",\"addresses\":[" + addresses + "]}\n");
    }
}
