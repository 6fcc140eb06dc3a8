package dev.lockstep.life.census;

import dev.lockstep.life.SoupRange;
import dev.lockstep.runtime.MismatchException;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;

/** A counter whose every batch is counted again by another engine. */
public record VerifyingCounter(SoupCounter first, String secondName, Second second) implements SoupCounter {
    /** The other engine. */
    public interface Second {
        CompletableFuture<SoupResults> start(BatchRange batch, Order order);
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
    public CompletableFuture<SoupResults> start(BatchRange batch, Order order) {
        return first.start(batch, order)
                .thenCombine(second.start(batch, order), (finds, other) -> compare(batch, finds, other));
    }

    private SoupResults compare(BatchRange batch, SoupResults finds, SoupResults other) {
        Map<String, Long> counts = finds.counts();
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
        if (!finds.unresolved().equals(other.unresolved())) {
            throw mismatch(
                    batch,
                    "the unresolved soups " + finds.unresolved(),
                    other.unresolved().toString());
        }
        return finds;
    }

    private MismatchException mismatch(BatchRange batch, String found, String otherFound) {
        return new MismatchException("in " + new SoupRange(batch.root(), batch.first(), batch.size())
                + " the census found " + found + ", and " + secondName + " found " + otherFound);
    }

    /** The engines belong to whoever made this. */
    @Override
    public void close() {}
}
