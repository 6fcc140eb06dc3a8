package dev.lockstep.life.pilot;

import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import dev.lockstep.life.SoupSearch;
import dev.lockstep.life.SoupSearchOptions;
import dev.lockstep.life.Universe;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.census.Surveyor;
import dev.lockstep.life.rule.RuleSpec;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lets our other packages into the exported classes, without exporting more. */
public abstract class Backstage {
    private static @Nullable Backstage door;

    /** {@link Universe} calls this as it is initialised. */
    public static void install(Backstage installed) {
        door = installed;
    }

    public static Backstage get() {
        try {
            MethodHandles.lookup().ensureInitialized(Universe.class);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        return Objects.requireNonNull(door);
    }

    public abstract Cells cells(Pattern pattern);

    public abstract RuleSpec spec(Rule rule);

    /** Other cells under another rule, with a pattern's generation, name and comments. */
    public abstract Pattern with(Pattern pattern, Cells cells, RuleSpec rule);

    /** Options for a universe that is watched. It keeps to its first device, and plans only its first engine ahead. */
    public abstract UniverseOptions watched(UniverseOptions options);

    /** A search that counts elsewhere. */
    public abstract SoupSearch soupSearch(
            Rule rule, String symmetry, SoupSearchOptions options, Function<Surveyor.Settings, Surveyor> surveyor);

    public abstract Pilot pilot(Universe universe);

    /** As {@link Pilot#edit}. */
    public abstract Cells edit(Universe universe, Cells mask, Cells cells);
}
