package dev.lockstep.life.census.cpu;

import dev.lockstep.life.analysis.Ash;
import dev.lockstep.life.analysis.AshProver;
import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.analysis.EngineRun;
import dev.lockstep.life.analysis.Outcome;
import dev.lockstep.life.analysis.RunFactory;
import dev.lockstep.life.analysis.RunningPattern;
import dev.lockstep.life.analysis.StabilityDetector;
import dev.lockstep.life.census.BatchRange;
import dev.lockstep.life.census.CensusContext;
import dev.lockstep.life.census.GeneralSoupRunner;
import dev.lockstep.life.census.SoupCounter;
import dev.lockstep.life.census.SoupGenerator;
import dev.lockstep.life.census.SoupResults;
import dev.lockstep.runtime.Monitor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** The dishes of one thread, each of which takes the next soup when its own has met its fate. */
public final class SoupBatch {
    private static final int DISHES = 8;

    /** Hears of each soup's fate, in any order, and says whether to go on. */
    public interface Listener {
        boolean hear(long soup, Outcome fate);
    }

    private final CensusContext culture;
    private final AshProver reader;
    private final WindowLanes lanes;
    private final List<SoupSlot> dishes = new ArrayList<>();

    public SoupBatch(CensusContext culture) {
        this.culture = culture;
        reader = new AshProver(culture.table());
        lanes = new WindowLanes(culture.kernels());
    }

    private SoupSlot dish(int index) {
        if (index == dishes.size()) {
            dishes.add(new SoupSlot(culture.ships()));
        }
        return dishes.get(index);
    }

    public SoupResults count(BatchRange batch, long[] soups, SoupCounter.Order order) {
        var finds = new SoupResults();
        run(batch.maker(), soups, CensusContext.LIMITS, order.monitor(), (soup, fate) -> {
            finds.add(soup, fate, order.leastLifespan());
            return true;
        });
        return finds;
    }

    /** A dish at work. */
    private static final class Place {
        final SoupSlot dish;
        final StabilityDetector watch;
        long soup;

        @Nullable
        Outcome fate;

        Place(SoupSlot dish, StabilityDetector watch) {
            this.dish = dish;
            this.watch = watch;
        }

        void start(long number, SoupGenerator maker) {
            soup = number;
            dish.fill(maker.rows(number));
            watch.restart();
            fate = watch.observe(dish, false);
        }
    }

    /**
     * Runs soups to their fates.
     *
     * @throws CancellationException if the monitor cancels
     */
    public void run(
            SoupGenerator maker, long[] soups, StabilityDetector.Limits limits, Monitor monitor, Listener listener) {
        if (monitor.cancelled()) {
            throw new CancellationException();
        }
        RunFactory engines = culture.engines(monitor);
        var places = new ArrayList<Place>();
        int next = 0;
        for (; next < Math.min(DISHES, soups.length); next++) {
            places.add(new Place(dish(next), new StabilityDetector(Optional.of(reader), engines, 0, limits)));
            places.getLast().start(soups[next], maker);
        }
        var busy = new ArrayList<SoupBoard>();
        while (!places.isEmpty()) {
            if (monitor.cancelled()) {
                throw new CancellationException();
            }
            stride(places, busy, engines);
            for (int i = places.size() - 1; i >= 0; i--) {
                Place place = places.get(i);
                Outcome fate = place.fate;
                if (fate == null) {
                    continue;
                }
                if (fate instanceof Outcome.Settled(Ash ash)) {
                    ash.forEachOrbit(culture.ships()::learn);
                }
                if (!listener.hear(place.soup, fate)) {
                    return;
                }
                if (next < soups.length) {
                    place.start(soups[next++], maker);
                } else {
                    places.remove(i);
                }
            }
        }
    }

    private void stride(List<Place> places, List<SoupBoard> busy, RunFactory engines) {
        busy.clear();
        for (Place place : places) {
            if (place.fate == null && place.dish.beginStride()) {
                busy.add(place.dish.board);
            } else if (place.fate == null) {
                try (EngineRun run = engines.open(place.dish.cells(), 0).from(place.dish.generation())) {
                    place.fate = GeneralSoupRunner.follow(run, place.watch);
                }
            }
        }
        lanes.step(busy);
        for (Place place : places) {
            if (place.fate == null) {
                place.fate = place.watch.observe(place.dish, place.dish.endStride());
            }
        }
    }

    /** The exact lifespan of a soup that settles. */
    public long lifespan(SoupGenerator maker, long soup) {
        var fates = new ArrayList<Outcome>();
        run(maker, new long[] {soup}, CensusContext.LIMITS, Monitor.NONE, (_, fate) -> fates.add(fate));
        if (fates.getFirst() instanceof Outcome.Settled(Ash ash)) {
            return ash.lifespan(generation -> cellsAt(maker, soup, generation));
        }
        throw new IllegalStateException("soup " + soup + " settled once, but not when it was run again");
    }

    private CellSet cellsAt(SoupGenerator maker, long soup, long generation) {
        SoupSlot dish = dish(0);
        dish.fill(maker.rows(soup));
        List<SoupBoard> busy = List.of(dish.board);
        while (dish.generation() + RunningPattern.STRIDE <= generation) {
            if (!dish.beginStride()) {
                return CellSet.of(culture.engines(Monitor.NONE).after(dish.cells(), 0, generation - dish.generation()));
            }
            lanes.step(busy);
            dish.endStride();
        }
        CellSet cells = dish.shape().orElseThrow();
        for (long t = dish.generation(); t < generation; t++) {
            cells = cells.step(culture.table());
        }
        return cells;
    }
}
