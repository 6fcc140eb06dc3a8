package dev.lockstep.life.census.growth;

import dev.lockstep.life.analysis.Ash;
import dev.lockstep.life.analysis.AshProver;
import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.analysis.RunningPattern;
import dev.lockstep.life.analysis.StabilityDetector;
import dev.lockstep.life.census.CensusContext;
import dev.lockstep.life.census.board.BoardRun;
import dev.lockstep.runtime.Monitor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Counts the objects of a soup that has not settled, as apgsearch does. One thread uses it at a time.
 *
 * <p>It runs the soup on for a while, and records the envelope. Cells that the envelope links are one <em>part</em>. A periodic
 * part is ash, and any other is a growing object, which so includes its latest debris. If a part is neither, the soup is run for
 * longer and separated again.
 */
public final class GrowingSoup {
    /** Catagolue's name for an object that neither repeats nor grows. */
    public static final String PATHOLOGICAL = "PATHOLOGICAL";

    /** Under these rules apgsearch keeps the envelope only near live cells, so a replicator's distant copies are separate objects. */
    private static final Pattern CUTS_ENVELOPE = Pattern.compile("B[0-8]*/S[0-8]*");

    /** The envelope is then kept in each square of this side that has a live cell, and in the squares around those. */
    private static final int SQUARE = 8;

    /** If more parts than this are active and all different, they are the fringe of an explosion, and are named together. */
    private static final int MAX_ACTIVE_SHAPES = 64;

    /** Nearly all ash is in parts of at most this many cells, and is proved to be periodic within this many generations. */
    private static final int MAX_ASH_SIZE = 100;

    private static final int SHORT_HORIZON = 32;

    /**
     * One try at separating the soup.
     *
     * @param delay for how many generations the soup is run first
     * @param envelope for how many the envelope is then recorded
     * @param horizon the longest period that is looked for
     */
    private record Attempt(int delay, int envelope, int horizon) {}

    private static final List<Attempt> ATTEMPTS = List.of(
            new Attempt(0, 1260, 1024),
            new Attempt(1560, 3840, 8192),
            new Attempt(17_280, 7680, 32_768),
            new Attempt(38_400, 7680, StabilityDetector.MAX_HORIZON));

    private final CensusContext context;
    private final AshProver prover;
    private final GrowthNames growthNames;
    private final BoardRun run;
    private final boolean cutsEnvelope;

    public GrowingSoup(CensusContext context, AshProver prover) {
        this.context = context;
        this.prover = prover;
        growthNames = new GrowthNames(context);
        run = context.newBoard();
        cutsEnvelope = CUTS_ENVELOPE.matcher(context.spec().name()).matches();
    }

    /** Whether a name is that of a growing object. */
    public static boolean grows(String name) {
        return name.startsWith("yl") || name.startsWith("zz");
    }

    /**
     * Returns the name of each object, as often as it occurs, or nothing if the soup is too large to be separated.
     *
     * @param maxPopulation a soup with more cells is not tried again
     */
    public Optional<List<String>> objects(CellSet soup, long generation, long maxPopulation, Monitor monitor) {
        CellSet cells = soup;
        long age = generation;
        List<String> names = List.of();
        for (Attempt attempt : ATTEMPTS) {
            run.start(cells, monitor);
            while (run.generation() < attempt.delay && run.population() <= maxPopulation) {
                run.advance(RunningPattern.CHECK_INTERVAL);
            }
            age += run.generation() + attempt.envelope;
            Optional<CellSet> envelope = run.start(run.list(), monitor).advanceWithEnvelope(attempt.envelope);
            if (envelope.isEmpty()) {
                break;
            }
            cells = run.list();
            // A cut may have parted an object, so the later attempts keep the whole envelope.
            CellSet links = cutsEnvelope && attempt.delay == 0 ? nearCells(envelope.get(), cells) : envelope.get();
            names = names(cells.clustersWithin(links, context.rule().reach()), age, attempt.horizon, monitor);
            if (!isDoubtful(names) || cells.size() > maxPopulation) {
                return Optional.of(withoutStrayParts(names));
            }
        }
        return names.isEmpty() ? Optional.empty() : Optional.of(withoutStrayParts(names));
    }

    private static CellSet nearCells(CellSet envelope, CellSet cells) {
        var builder = new CellSet.Builder(cells.size());
        for (int i = 0; i < cells.size(); i++) {
            builder.add(Math.floorDiv(cells.x(i), SQUARE), Math.floorDiv(cells.y(i), SQUARE), 1);
        }
        CellSet squares = builder.build().widened(1);
        return envelope.select(i ->
                squares.indexOf(Math.floorDiv(envelope.x(i), SQUARE), Math.floorDiv(envelope.y(i), SQUARE)) < 0
                        ? 0
                        : 1);
    }

    /** Irregular growth under Life has nearly always come to an end, or become linear, when it is run for longer. */
    private boolean isDoubtful(List<String> names) {
        return names.contains(PATHOLOGICAL)
                || (context.spec().isPlainLife() && names.stream().anyMatch(name -> name.startsWith("zz")));
    }

    /** Beside linear growth, a part without a name is taken to be debris that has not settled yet. */
    private static List<String> withoutStrayParts(List<String> names) {
        return names.stream().anyMatch(name -> name.startsWith("yl"))
                ? names.stream().filter(name -> !name.equals(PATHOLOGICAL)).toList()
                : names;
    }

    private List<String> names(List<CellSet> parts, long age, int horizon, Monitor monitor) {
        var names = new ArrayList<String>();
        var active = new ArrayList<CellSet>();
        for (CellSet part : parts) {
            if (part.size() > MAX_ASH_SIZE || !addAsh(part, SHORT_HORIZON, names)) {
                active.add(part);
            }
        }
        if (active.stream().map(CellSet::atOrigin).distinct().count() > MAX_ACTIVE_SHAPES) {
            var all = new CellSet.Builder(active.size());
            active.forEach(part -> all.add(part, 0, 0));
            addActive(all.build(), age, horizon, monitor, names);
        } else {
            active.forEach(part -> addActive(part, age, horizon, monitor, names));
        }
        return names;
    }

    private void addActive(CellSet part, long age, int horizon, Monitor monitor, List<String> names) {
        Optional<String> growth = growthNames.of(part, age, monitor);
        if (growth.isPresent()) {
            names.add(growth.get());
        } else if (!addAsh(part, horizon, names)) {
            names.add(PATHOLOGICAL);
        }
    }

    /** Adds the objects of a part, if it is periodic already. */
    private boolean addAsh(CellSet part, int horizon, List<String> names) {
        Optional<Ash> ash = prover.prove(part, 0, horizon).filter(proved -> proved.settledBy() == 0);
        ash.ifPresent(proved -> proved.forEachObject(names::add));
        return ash.isPresent();
    }
}
