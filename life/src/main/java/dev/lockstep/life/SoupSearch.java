package dev.lockstep.life;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.census.SoupGenerator;
import dev.lockstep.life.census.SoupSymmetry;
import dev.lockstep.life.census.search.CensusBackend;
import dev.lockstep.life.census.search.LocalCensusBackend;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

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
    private final CensusBackend survey;
    private boolean closed;

    public SoupSearch(
            Rule rule,
            String symmetry,
            SoupSearchOptions options,
            Function<CensusBackend.Settings, CensusBackend> opener) {
        this.survey =
                opener.apply(new CensusBackend.Settings(rule.spec(), SoupSymmetry.parse(symmetry), options.execution));
    }

    /**
     * Prepares a search, and tries a few soups to see that the rule does not explode.
     *
     * @param symmetry one of {@link #symmetries}
     * @throws RuleException if the symmetry is unknown, or the rule is not two-state and isotropic, names a grid, or explodes
     * @throws dev.lockstep.runtime.UnavailableException if a GPU was asked for and cannot be had
     */
    public static SoupSearch of(Rule rule, String symmetry, SoupSearchOptions options) {
        return new SoupSearch(rule, symmetry, options, LocalCensusBackend::new);
    }

    /** The symmetries of soups, under apgsearch's names: {@code C1} for none, {@code C2_1}, {@code D4_+4} and so on. */
    public static List<String> symmetries() {
        return SoupSymmetry.names();
    }

    /**
     * The soup of a {@linkplain SoupId#seed seed}.
     *
     * @throws RuleException if the symmetry is unknown, or the rule's grid is under 32 cells a side
     */
    public static Pattern soup(String seed, String symmetry, Rule rule) {
        SoupSymmetry parsed = SoupSymmetry.parse(symmetry);
        Topology grid = rule.spec().topology();
        if ((grid.width() > 0 && grid.width() < SoupGenerator.SIDE)
                || (grid.height() > 0 && grid.height() < SoupGenerator.SIDE)) {
            throw new RuleException("a census soup needs a grid of at least 32x32, which " + rule + " does not have");
        }
        Cells cells = new SoupGenerator(seed, parsed).shapeOfRoot().toCells();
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
        return new Census(survey.count(range, Monitor.NONE, Optional.empty()));
    }

    /**
     * Counts a range of soups. If the monitor cancels, the result has those up to some number.
     *
     * @param checkpoints is given the census so far after about a second, and then about every ten, on the calling thread
     * @throws dev.lockstep.runtime.MismatchException if verification is on, and found a difference
     */
    public Census count(SoupRange range, Monitor monitor, Consumer<Census> checkpoints) {
        requireOpen();
        return new Census(survey.count(range, monitor, Optional.of(ledger -> checkpoints.accept(new Census(ledger)))));
    }

    /** The device in use, which is never {@link Device#AUTO}, and can be another after a count. */
    public Device device() {
        return survey.device();
    }

    /** Why that device is in use, in words for people. */
    public String reason() {
        return survey.reason();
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
            survey.close();
        }
    }
}
