package dev.lockstep.life.census.cpu;

import dev.lockstep.life.analysis.Ash;
import dev.lockstep.life.analysis.AshReader;
import dev.lockstep.life.analysis.Engines;
import dev.lockstep.life.analysis.Fate;
import dev.lockstep.life.analysis.Run;
import dev.lockstep.life.analysis.Shape;
import dev.lockstep.life.analysis.Watch;
import dev.lockstep.life.analysis.World;
import dev.lockstep.life.census.Batch;
import dev.lockstep.life.census.Counter;
import dev.lockstep.life.census.Culture;
import dev.lockstep.life.census.Finds;
import dev.lockstep.life.census.PlainSoups;
import dev.lockstep.life.census.SoupMaker;
import dev.lockstep.runtime.Monitor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** The dishes of one thread, each of which takes the next soup when its own has met its fate. */
public final class Rack {
    private static final int DISHES = 8;

    /** Hears of each soup's fate, in any order, and says whether to go on. */
    public interface Listener {
        boolean hear(long soup, Fate fate);
    }

    private final Culture culture;
    private final AshReader reader;
    private final Lanes lanes;
    private final List<Dish> dishes = new ArrayList<>();

    public Rack(Culture culture) {
        this.culture = culture;
        reader = new AshReader(culture.table());
        lanes = new Lanes(culture.kernels());
    }

    private Dish dish(int index) {
        if (index == dishes.size()) {
            dishes.add(new Dish(culture.ships()));
        }
        return dishes.get(index);
    }

    public Finds count(Batch batch, long[] soups, Counter.Order order) {
        var finds = new Finds();
        run(batch.maker(), soups, Culture.LIMITS, order.monitor(), (soup, fate) -> {
            finds.add(soup, fate, order.leastLifespan());
            return true;
        });
        return finds;
    }

    /** A dish at work. */
    private static final class Place {
        final Dish dish;
        final Watch watch;
        long soup;

        @Nullable
        Fate fate;

        Place(Dish dish, Watch watch) {
            this.dish = dish;
            this.watch = watch;
        }

        void start(long number, SoupMaker maker) {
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
    public void run(SoupMaker maker, long[] soups, Watch.Limits limits, Monitor monitor, Listener listener) {
        if (monitor.cancelled()) {
            throw new CancellationException();
        }
        Engines engines = culture.engines(monitor);
        var places = new ArrayList<Place>();
        int next = 0;
        for (; next < Math.min(DISHES, soups.length); next++) {
            places.add(new Place(dish(next), new Watch(Optional.of(reader), engines, 0, limits)));
            places.getLast().start(soups[next], maker);
        }
        var busy = new ArrayList<Board>();
        while (!places.isEmpty()) {
            if (monitor.cancelled()) {
                throw new CancellationException();
            }
            stride(places, busy, engines);
            for (int i = places.size() - 1; i >= 0; i--) {
                Place place = places.get(i);
                Fate fate = place.fate;
                if (fate == null) {
                    continue;
                }
                if (fate instanceof Fate.Settled(Ash ash)) {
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

    private void stride(List<Place> places, List<Board> busy, Engines engines) {
        busy.clear();
        for (Place place : places) {
            if (place.fate == null && place.dish.beginStride()) {
                busy.add(place.dish.board);
            } else if (place.fate == null) {
                try (Run run = engines.open(place.dish.cells(), 0).from(place.dish.generation())) {
                    place.fate = PlainSoups.follow(run, place.watch);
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
    public long lifespan(SoupMaker maker, long soup) {
        var fates = new ArrayList<Fate>();
        run(maker, new long[] {soup}, Culture.LIMITS, Monitor.NONE, (_, fate) -> fates.add(fate));
        if (fates.getFirst() instanceof Fate.Settled(Ash ash)) {
            return ash.lifespan(generation -> cellsAt(maker, soup, generation));
        }
        throw new IllegalStateException("soup " + soup + " settled once, but not when it was run again");
    }

    private Shape cellsAt(SoupMaker maker, long soup, long generation) {
        Dish dish = dish(0);
        dish.fill(maker.rows(soup));
        List<Board> busy = List.of(dish.board);
        while (dish.generation() + World.STRIDE <= generation) {
            if (!dish.beginStride()) {
                return Shape.of(culture.engines(Monitor.NONE).after(dish.cells(), 0, generation - dish.generation()));
            }
            lanes.step(busy);
            dish.endStride();
        }
        Shape cells = dish.shape().orElseThrow();
        for (long t = dish.generation(); t < generation; t++) {
            cells = cells.step(culture.table());
        }
        return cells;
    }
}
