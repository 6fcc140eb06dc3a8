package dev.lockstep.life.engine.sparse.cpu;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Lists the <em>blocks</em> that have awake tiles, and hands them out to threads. A block is 64 tiles whose numbers follow
 * each other, and which therefore mostly lie together.
 *
 * <p>Each thread starts on the same share of the list in every pass, so that it finds its tiles in its own cache. It then
 * helps with the other shares.
 */
final class AwakeBlocks {
    static final int TILE_BITS = 6;
    static final int TILES = 1 << TILE_BITS;

    /** A range of the list. Its value is the next entry. */
    @SuppressWarnings({"serial", "unused"}) // The padding keeps shares in different cache lines.
    private static final class Share extends AtomicInteger {
        int end;
        private long padding0, padding1, padding2, padding3, padding4, padding5, padding6;
    }

    private final Share[] shares;
    private int shareCount;
    private int[] blocks = new int[16];
    private int count;

    AwakeBlocks(int threads) {
        shares = new Share[threads];
        for (int i = 0; i < threads; i++) {
            shares[i] = new Share();
        }
    }

    /** The number of {@code long}s that have a bit for each block of so many tiles. */
    static int words(int tiles) {
        return Math.ceilDiv(tiles, TILES * Long.SIZE);
    }

    int count() {
        return count;
    }

    int get(int entry) {
        return blocks[entry];
    }

    /** Replaces the list with the blocks that the first wakers have noted. */
    void collect(Waker[] wakers, int wakerCount, int tiles) {
        count = 0;
        for (int word = 0; word < words(tiles); word++) {
            long bits = 0;
            for (int i = 0; i < wakerCount; i++) {
                bits |= wakers[i].takeBlocks(word);
            }
            for (; bits != 0; bits &= bits - 1) {
                if (count == blocks.length) {
                    blocks = Arrays.copyOf(blocks, 2 * count);
                }
                blocks[count++] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
        }
    }

    /** Cuts the list into shares for a pass. */
    void divide(int threads) {
        shareCount = threads;
        for (int i = 0; i < threads; i++) {
            shares[i].end = (int) ((i + 1L) * count / threads);
            shares[i].setPlain(i == 0 ? 0 : shares[i - 1].end);
        }
    }

    int shares() {
        return shareCount;
    }

    /** Returns a block of a share that no thread has taken yet, or -1. */
    int take(int share) {
        Share range = shares[share];
        int entry = range.get() < range.end ? range.getAndIncrement() : range.end;
        return entry < range.end ? blocks[entry] : -1;
    }
}
