package dev.lockstep.life.census;

import dev.lockstep.life.SoupRange;
import dev.lockstep.life.census.soup.SoupBatch;
import dev.lockstep.runtime.MismatchException;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;

/**
 * Wraps a counter so that a second engine counts every batch again. A difference fails the batch with a
 * {@link MismatchException}.
 */
public record VerifyingCounter(SoupCounter first, String secondName, Second second) implements SoupCounter {
    /** The engine that counts each batch again. */
    public interface Second {
        CompletableFuture<SoupResults> start(SoupBatch batch, Request request);
    }

    @Override
    public void restart() {
        first.restart();
    }

    @Override
    public int batchSize(long remaining) {
        return first.batchSize(remaining);
    }

    @Override
    public int depth() {
        return first.depth();
    }

    @Override
    public CompletableFuture<SoupResults> start(SoupBatch batch, Request request) {
        return first.start(batch, request)
                .thenCombine(second.start(batch, request), (results, other) -> compare(batch, results, other));
    }

    private SoupResults compare(SoupBatch batch, SoupResults results, SoupResults other) {
        Map<String, Long> counts = results.counts();
        Map<String, Long> otherCounts = other.counts();
        var apgcodes = new TreeSet<>(counts.keySet());
        apgcodes.addAll(otherCounts.keySet());
        for (String apgcode : apgcodes) {
            long count = counts.getOrDefault(apgcode, 0L);
            long otherCount = otherCounts.getOrDefault(apgcode, 0L);
            if (count != otherCount) {
                throw mismatch(batch, count + " of " + apgcode, Long.toString(otherCount));
            }
        }
        if (!results.unresolved().equals(other.unresolved())) {
            throw mismatch(
                    batch,
                    "the unresolved soups " + results.unresolved(),
                    other.unresolved().toString());
        }
        return results;
    }

    private MismatchException mismatch(SoupBatch batch, String found, String otherFound) {
        return new MismatchException("in " + new SoupRange(batch.root(), batch.first(), batch.size())
                + " the census found " + found + ", and " + secondName + " found " + otherFound);
    }

    /** Closes nothing, because the caller owns both engines. */
    @Override
    public void close() {}
}
