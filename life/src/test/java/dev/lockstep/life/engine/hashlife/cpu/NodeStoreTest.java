package dev.lockstep.life.engine.hashlife.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.host.Workers;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Lets more threads than there are cores add the same records at once, while the tables grow and are collected. */
class NodeStoreTest {
    private static final int THREADS = 8;
    private static final int KEYS = 120_000;
    private static final int BATCH = 50;

    private final Workers workers = new Workers(THREADS);
    private final NodeStore store = NodeStore.of(64 << 20, LeafTable.LEVEL, 1, workers);
    private final LookupBatch[] batches =
            IntStream.range(0, THREADS).mapToObj(_ -> new LookupBatch(store)).toArray(LookupBatch[]::new);

    /**
     * Each thread adds, for each key, a leaf that starts with the key and a branch that holds that leaf. Returns the
     * branches as each thread got them.
     */
    private int[][] addAll() {
        int[][] numbers = new int[THREADS][KEYS];
        int[] done = new int[THREADS];
        var full = new AtomicBoolean();
        do {
            workers.forEach(THREADS, (_, thread) -> {
                try {
                    for (; done[thread] < KEYS; done[thread] += BATCH) {
                        add(batches[thread], done[thread], numbers[thread]);
                    }
                } catch (StepAborted _) {
                    full.set(true);
                }
            });
        } while (full.getAndSet(false) && store.growIndexes());
        assertThat(done).containsOnly(KEYS);
        return numbers;
    }

    private void add(LookupBatch batch, int firstKey, int[] numbers) {
        int[] leaves = new int[BATCH];
        for (int i = 0; i < BATCH; i++) {
            batch.rows[i * LeafTable.SIDE] = firstKey + i + 1;
        }
        store.leaves().intern(batch, BATCH, leaves);
        for (int i = 0; i < BATCH; i++) {
            batch.put(i, leaves[i], 0, 0, leaves[i]);
        }
        store.branches().intern(batch, BATCH, numbers, firstKey);
    }

    private int keyOf(int branch) {
        int leaf = -store.branches().get(branch, 3);
        return store.leaves().chunkOf(leaf)[store.leaves().offsetOf(leaf)] - 1;
    }

    @Test
    void allThreadsGetTheSameNumberForTheSameRecord() {
        int[][] numbers = addAll();
        for (int[] ofThread : numbers) {
            assertThat(ofThread).isEqualTo(numbers[0]);
        }
        assertThat(Arrays.stream(numbers[0]).map(this::keyOf).toArray())
                .isEqualTo(IntStream.range(0, KEYS).toArray());
    }

    @Test
    void exactlyOneThreadClaimsEachSubproblem() {
        int[] branches = addAll()[0];
        var claims = new AtomicIntegerArray(KEYS);
        workers.forEach(THREADS, (_, _) -> {
            for (int key = 0; key < KEYS; key++) {
                claims.addAndGet(key, store.branches().claim(branches[key]) ? 1 : 0);
            }
        });
        assertThat(IntStream.range(0, KEYS).map(claims::get).distinct()).containsExactly(1);
    }

    @Test
    void aCollectionKeepsJustWhatIsLiveAndItIsFoundAgain() {
        int[] branches = addAll()[0];
        var random = new SplittableRandom(2);
        int[] keys =
                IntStream.range(0, KEYS).filter(_ -> random.nextInt(3) == 0).toArray();
        var collector = GarbageCollector.mark(
                store, 0, Arrays.stream(keys).map(key -> branches[key]).toArray());
        collector.sweep();
        assertThat(store.branches().count()).isEqualTo(keys.length + 1);
        assertThat(store.leaves().count()).isEqualTo(keys.length + 1);
        int[] moved = Arrays.stream(keys)
                .map(key -> collector.renumbered(branches[key]))
                .toArray();
        assertThat(Arrays.stream(moved).map(this::keyOf).toArray()).isEqualTo(keys);
        for (int[] again : addAll()) {
            assertThat(Arrays.stream(keys).map(key -> again[key]).toArray()).isEqualTo(moved);
        }
    }
}
