package dev.lockstep.life.census;

import dev.lockstep.life.analysis.Ash;
import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.analysis.Replay;
import dev.lockstep.life.analysis.SumRule;
import java.util.ArrayList;
import java.util.List;

/** Catagolue's tallies of remarkable soups of Life, which stand in a census beside the objects. */
public final class SoupTallies {
    /** A soup that dies out at this generation or later is a diehard. */
    public static final int MESSLESS = 500;

    /** A soup whose population becomes periodic at this generation or later is a methuselah. */
    public static final int METHUSELAH = 25_000;

    /** The least population of a large ash. */
    public static final int MEGASIZED = 3000;

    private static final int FIRST_LOOK_BACK = 256;

    private SoupTallies() {}

    /** Returns the tallies that a soup belongs in. */
    public static List<String> of(Ash ash, SumRule rule, Replay replay) {
        long population = ash.population(0);
        if (population < MEGASIZED && ash.settledBy() < (population == 0 ? MESSLESS : METHUSELAH)) {
            return List.of();
        }
        var tallies = new ArrayList<String>();
        if (population >= MEGASIZED) {
            tallies.add("megasized_" + population / 100 + "h");
        }
        long periodicFrom = population == 0 || ash.settledBy() >= METHUSELAH ? periodicFrom(ash, rule, replay) : 0;
        if (population == 0 && periodicFrom >= MESSLESS) {
            tallies.add("messless_" + periodicFrom / 100 + "h");
        }
        if (periodicFrom >= METHUSELAH) {
            tallies.add("methuselah_" + periodicFrom / 1000 + "k");
        }
        return tallies;
    }

    /** The generation after the last one whose population is not that of the ash. It may lie before the lifespan. */
    private static long periodicFrom(Ash ash, SumRule rule, Replay replay) {
        long found = 0;
        long end = ash.lifespan(replay);
        for (long span = FIRST_LOOK_BACK; found == 0 && end > 0; span *= 2) {
            long start = Math.max(0, end - span);
            CellSet cells = replay.at(start);
            for (long generation = start; generation < end; generation++) {
                found = cells.size() != ash.population(generation) ? generation + 1 : found;
                cells = rule.step(cells);
            }
            end = start;
        }
        return found;
    }
}
