package dev.lockstep.life;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.census.soup.SoupSeeds;
import dev.lockstep.life.census.soup.SoupSymmetry;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import java.io.InputStream;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Runs random soups to their end on the unbounded plane, and counts what they leave. A search holds threads, and perhaps
 * GPU memory, until it is closed. Any thread may use it, but only one at a time.
 *
 * {@snippet :
 * try (var search = SoupSearch.of(Rule.LIFE, "C1", SoupSearchOptions.DEFAULT)) {
 *     Census census = search.count(new SoupRange("k_demo", 0, 100_000));
 *     census.objects().get("xs4_33");  // blocks
 * }
 * }
 */
public final class SoupSearch implements AutoCloseable {
    private final CensusBackend backend;
    private boolean closed;

    private SoupSearch(CensusBackend backend) {
        this.backend = backend;
    }

    /**
     * Prepares a search, and tries a few soups to see that the rule does not explode.
     *
     * @param symmetry one of {@link #symmetries}, with an {@code i} before it for each inflation
     * @throws RuleException if the symmetry is unknown, or the rule is not isotropic, has no apgcodes, names a grid, or explodes
     * @throws dev.lockstep.runtime.UnavailableException if a GPU was asked for and cannot be had
     */
    public static SoupSearch of(Rule rule, String symmetry, SoupSearchOptions options) {
        return of(CensusBackend.local(rule, symmetry, options));
    }

    /**
     * Prepares a search of the RLE patterns in a stream, which is left open. The patterns are
     * numbered from 0, and a count ends early if the stream does. At a fault in the stream, a count gives the soups before it
     * as a checkpoint, and throws {@link java.io.UncheckedIOException}.
     *
     * @param symmetry {@code stdin}, or a word with that in it, which names this kind of soup
     * @param name what messages call the stream
     */
    public static SoupSearch ofStream(
            Rule rule, String symmetry, InputStream soups, String name, SoupSearchOptions options) {
        return of(new LocalCensusBackend(rule, SoupSymmetry.parse(symmetry), soups, name, options));
    }

    /** Whether a symmetry's soups are read {@linkplain #ofStream from a stream}. That is so if it has {@code stdin} in its name. */
    public static boolean readsStream(String symmetry) {
        return SoupSymmetry.parse(symmetry).isStdin();
    }

    /** Makes a search whose soups are counted by a backend, such as a cluster. Closing the search closes the backend. */
    public static SoupSearch of(CensusBackend backend) {
        return new SoupSearch(backend);
    }

    /** The symmetries of soups, under apgsearch's names: {@code C1} for none, {@code C2_1}, {@code D4_+4} and so on. */
    public static List<String> symmetries() {
        return SoupSymmetry.names();
    }

    /**
     * The soup of a {@linkplain Census#seed seed}.
     *
     * @throws RuleException if the symmetry is unknown, the seed of a soup from a stream has no RLE, or the soup may not fit the rule's grid
     */
    public static Pattern soup(String seed, String symmetry, Rule rule) {
        SoupSymmetry parsed = SoupSymmetry.parse(symmetry);
        Cells cells = SoupSeeds.soup(seed, parsed, rule.spec()).toCells();
        return new Pattern(
                cells,
                rule,
                BigInteger.ZERO,
                Optional.of(parsed + " soup " + seed.replaceAll("\\R|\\p{Cntrl}", " ")),
                List.of());
    }

    /** Counts a range of soups. */
    public Census count(SoupRange range) {
        requireOpen();
        return backend.count(range, 0, Monitor.NONE, Optional.empty());
    }

    /**
     * Counts a range of soups. If the monitor cancels, the result has the soups from the first up to some number.
     * {@link CensusFile} uses this method to keep a census in a file.
     *
     * @param checkpoints receives the census so far after about a second, and then about every ten, on the calling
     *     thread
     * @throws dev.lockstep.runtime.MismatchException if verification is on, and found a difference
     */
    public Census count(SoupRange range, Monitor monitor, Consumer<Census> checkpoints) {
        requireOpen();
        return backend.count(range, 0, monitor, Optional.of(checkpoints));
    }

    /** Prepares to add soups of a root to a census. */
    void resumeFrom(Census earlier, String root) {
        if (backend instanceof LocalCensusBackend local) {
            local.expectSoupsOf(earlier, root);
        }
    }

    /** The device in use. It is never {@link Device#AUTO}, and it may change during a count. */
    public Device device() {
        return backend.device();
    }

    /** A short explanation of the choice of device, to show to a user. */
    public String reason() {
        return backend.reason();
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the search is closed");
        }
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            backend.close();
        }
    }
}
