package dev.lockstep.life.kernel.cpu;

import dev.lockstep.runtime.host.VectorApi;
import dev.lockstep.runtime.host.Workers;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * A loop that starts on 64-bit words, because vector code is very slow until the JIT has compiled it. Once it has done enough
 * work, a background thread generates the vector loop and warms it up on dummy words. That takes over as soon as it is the
 * faster.
 */
final class TunedLoop implements WordLoop {
    private record Key(LoopCode body, OptionalInt bits) {}

    private static final int MAX_CACHED = 256;

    /** Recently used loops are cached, because a new one runs slowly until the JIT has compiled it. */
    private static final LinkedHashMap<Key, WordLoop> RECENT = new LinkedHashMap<>();

    /** Loops are warmed up one at a time, so that this takes only one core. */
    private static final Object TUNING = new Object();

    /** This many operations on 64-bit words take some tens of milliseconds. */
    private static final long MIN_WORK_TO_TUNE = 200_000_000;

    private static final long MAX_TUNING_NANOS = 30_000_000_000L;
    private static final long PAUSE_NANOS = 4_000_000;
    private static final int TRIAL_WORDS = 4 * ColumnKernel.MAX_LANES;
    private static final int CALLS_PER_TRIAL = 64;

    /** This many trials, without pauses, make the JIT queue a loop. Later ones only check whether it is done. */
    private static final int EAGER_TRIALS = 16;

    private final LoopCode body;
    private final int operations;
    private final AtomicLong untilTuning = new AtomicLong(MIN_WORK_TO_TUNE);
    private volatile WordLoop best;

    private TunedLoop(LoopCode body) {
        this.body = body;
        operations = body.operations();
        best = LoopGenerator.generate(body, Long.SIZE);
    }

    /** Returns a loop for a body. If {@code bits} is present, it has words of that size from the start. */
    static synchronized WordLoop of(LoopCode body, OptionalInt bits) {
        var key = new Key(body, bits);
        WordLoop loop = RECENT.remove(key);
        if (loop == null) {
            loop = bits.isPresent() ? LoopGenerator.generate(body, bits.getAsInt()) : new TunedLoop(body);
        }
        RECENT.put(key, loop);
        if (RECENT.size() > MAX_CACHED) {
            RECENT.pollFirstEntry();
        }
        return loop;
    }

    @Override
    public void run(long[] words, int[] places, int count) {
        if (untilTuning.get() > 0) {
            long work = (long) count * operations;
            long before = untilTuning.getAndAdd(-work);
            if (before > 0 && before <= work) {
                int placeCount = places.length;
                Workers.inBackground(() -> tune(placeCount));
            }
        }
        best.run(words, places, count);
    }

    private void tune(int placeCount) {
        if (VectorApi.bits() == Long.SIZE) {
            return;
        }
        int[] places = new int[placeCount];
        // No place starts where another does, or a load would have to wait for the last store.
        Arrays.setAll(places, i -> i % 2 == 0 ? i * TRIAL_WORDS : 1);
        int extent =
                body.addresses().stream().mapToInt(LoopCode.Address::offset).reduce(0, Math::max);
        long[] words = new long[extent + (placeCount + 2) * TRIAL_WORDS];
        synchronized (TUNING) {
            WordLoop vector = LoopGenerator.generate(body, VectorApi.bits());
            long start = System.nanoTime();
            long toBeat = Long.MAX_VALUE;
            for (int trial = 0; System.nanoTime() - start < MAX_TUNING_NANOS; trial++) {
                toBeat = Math.min(toBeat, nanos(best, words, places));
                if (nanos(vector, words, places) <= toBeat) {
                    best = vector;
                    return;
                }
                LockSupport.parkNanos(trial < EAGER_TRIALS ? 0 : PAUSE_NANOS);
            }
        }
    }

    private static long nanos(WordLoop loop, long[] words, int[] places) {
        long start = System.nanoTime();
        for (int call = 0; call < CALLS_PER_TRIAL; call++) {
            loop.run(words, places, TRIAL_WORDS);
        }
        return System.nanoTime() - start;
    }
}
