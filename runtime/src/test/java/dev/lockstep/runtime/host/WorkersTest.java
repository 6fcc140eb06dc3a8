package dev.lockstep.runtime.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkersTest {
    @ParameterizedTest
    @CsvSource({"1,0", "1,5", "4,1", "4,3", "4,1000"})
    void runsEveryTaskOnce(int threads, int count) {
        var done = new ConcurrentLinkedQueue<Integer>();
        new Workers(threads).forEach(count, (_, index) -> done.add(index));
        assertThat(done.stream().sorted().toList())
                .isEqualTo(IntStream.range(0, count).boxed().toList());
    }

    @Test
    void runsTasksAtOnceUnderDistinctNumbers() {
        var together = new Phaser(4);
        var threads = new ConcurrentHashMap<Integer, Thread>();
        new Workers(4).forEach(4, (worker, _) -> {
            threads.put(worker, Thread.currentThread());
            together.arriveAndAwaitAdvance();
        });
        assertThat(threads).containsOnlyKeys(0, 1, 2, 3).containsEntry(0, Thread.currentThread());
    }

    @Test
    void throwsAFailureOnlyOnceNoTaskRuns() {
        var together = new Phaser(3);
        var finished = new AtomicInteger();
        var failure = new OutOfMemoryError("planted");
        assertThatThrownBy(() -> new Workers(3).forEach(3, (worker, _) -> {
                    together.arriveAndAwaitAdvance();
                    if (worker == 0) {
                        throw failure;
                    }
                    LockSupport.parkNanos(20_000_000);
                    finished.incrementAndGet();
                }))
                .isSameAs(failure);
        assertThat(finished).hasValue(2);
    }
}
