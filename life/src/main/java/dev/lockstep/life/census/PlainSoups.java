package dev.lockstep.life.census;

import dev.lockstep.life.analysis.AshReader;
import dev.lockstep.life.analysis.Engines;
import dev.lockstep.life.analysis.Fate;
import dev.lockstep.life.analysis.Run;
import dev.lockstep.life.analysis.Watch;
import dev.lockstep.life.analysis.World;
import java.util.Optional;

/** Runs soups on the general engines, which have no edge and take no ship off. One thread uses it at a time. */
public final class PlainSoups {
    private final Culture culture;
    private final AshReader reader;

    public PlainSoups(Culture culture) {
        this.culture = culture;
        reader = new AshReader(culture.table());
    }

    public Finds count(Batch batch, long[] soups, Counter.Order order) {
        Engines engines = culture.engines(order.monitor());
        SoupMaker maker = batch.maker();
        var finds = new Finds();
        for (long soup : soups) {
            var watch = new Watch(Optional.of(reader), engines, 0, Culture.LIMITS);
            try (Run run = engines.open(maker.shape(soup).toCells(), 0)) {
                Fate fate = watch.observe(run, false);
                finds.add(soup, fate != null ? fate : follow(run, watch), order.leastLifespan());
            }
        }
        return finds;
    }

    /** Goes on with a run that the watch has seen as it is now. */
    public static Fate follow(Run run, Watch watch) {
        while (true) {
            run.advance(World.STRIDE);
            Fate fate = watch.observe(run, false);
            if (fate != null) {
                return fate;
            }
        }
    }
}
