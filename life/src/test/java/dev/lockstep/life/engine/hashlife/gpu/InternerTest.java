package dev.lockstep.life.engine.hashlife.gpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.KernelSource;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Has all the threads of a GPU add the same few nodes at once, and checks that each node gets exactly one number. */
@Tag("gpu")
@Tag("sanitizer")
class InternerTest {
    private static final String MIXED = "return product ^ product >> 32;";

    /** Item i asks for the node with key i % keys, so neighbouring lanes, warps and blocks all compete. */
    private static final String KERNELS = """
            #include "interner.cuh"

            extern "C" __global__ void add_branches(STORE_PARAMETERS, unsigned count, unsigned keys, unsigned round, Node* found) {
                Interner nodes(THE_STORE);
                FOR_EACH_LANE(item, count) {
                    const unsigned key = item % keys;
                    const Node node = nodes.branch(item < count, {round, key & 0xFF, 0, key >> 8}).node;
                    if (item < count) found[item] = node;
                }
                nodes.keepSpares();
            }

            extern "C" __global__ void add_leaves(STORE_PARAMETERS, unsigned count, unsigned keys, unsigned round, Node* found) {
                Interner nodes(THE_STORE);
                FOR_EACH_WARP(item, count) {
                    const unsigned key = item % keys;
                    const Node node = nodes.leaf({laneIndex() == key % LANES ? round << 24 | key / LANES : 0});
                    if (laneIndex() == 0) found[item] = node;
                }
                nodes.keepSpares();
            }
            """;

    /** With weak hashes all tags are equal and probes start at only 4,096 places, so records must be told apart. */
    @ParameterizedTest
    @CsvSource({
        "add_branches, 1, 400000, false",
        "add_branches, 7, 400000, false",
        "add_branches, 4099, 400000, true",
        "add_branches, 100003, 400000, false",
        "add_leaves, 1, 30000, false",
        "add_leaves, 1031, 30000, true",
        "add_leaves, 7001, 30000, false"
    })
    void competingThreadsAgreeOnEveryNode(String function, int keys, int items, boolean weakHashes) {
        Gpu gpu = Needs.gpu();
        KernelSource headers = HashLifeSources.of("transfer.cu", 1);
        var source = new KernelSource("contention.cu", KERNELS, headers.headers(), headers.options());
        if (weakHashes) {
            String store = headers.headers().get("store.cuh");
            assertThat(store).contains(MIXED);
            source = source.withHeader("store.cuh", store.replace(MIXED, "return product >> 52 << 52;"));
        }
        var budget = new MemoryBudget(gpu, Long.MAX_VALUE, StoreSizes.smallest(1));
        // With the most keys the tables end up nearly full, with the spares of all threads, so that probes are long
        // too.
        try (var store = new GpuNodeStore(gpu, budget, new StoreSizes(1 << 20, 1 << 16, 1));
                DeviceBuffer found = gpu.allocate((long) items * Integer.BYTES)) {
            int rounds = 8;
            int[][] numbers = new int[rounds][];
            for (int pass = 0; pass < 2 * rounds; pass++) {
                int round = pass % rounds;
                store.launch(gpu.kernel(source, function), Integer.MAX_VALUE, items, keys, round + 1, found.address());
                int[] all = store.download(found, 0, found.bytes()).toArray(JAVA_INT);
                numbers[round] = pass < rounds ? Arrays.copyOf(all, keys) : numbers[round];
                assertThat(IntStream.range(0, items).filter(i -> all[i] != numbers[round][i % keys]))
                        .as("the items that got another number, in pass %d", pass)
                        .isEmpty();
            }
            assertThat(Arrays.stream(numbers)
                            .flatMapToInt(Arrays::stream)
                            .filter(node -> node != 0)
                            .distinct()
                            .count())
                    .isEqualTo((long) rounds * keys);
        }
    }
}
