package dev.lockstep.life;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.census.Surveyor;
import dev.lockstep.life.pilot.Backstage;
import dev.lockstep.life.pilot.Pilot;
import dev.lockstep.life.rule.RuleSpec;
import java.util.function.Function;

/** This package's side of {@link Backstage}. */
final class Door extends Backstage {
    @Override
    public Cells cells(Pattern pattern) {
        return pattern.cells();
    }

    @Override
    public RuleSpec spec(Rule rule) {
        return rule.spec();
    }

    @Override
    public Pattern with(Pattern pattern, Cells cells, RuleSpec rule) {
        return new Pattern(cells, new Rule(rule), pattern.generation(), pattern.name(), pattern.comments());
    }

    @Override
    public UniverseOptions watched(UniverseOptions options) {
        return options.watched();
    }

    @Override
    public SoupSearch soupSearch(
            Rule rule, String symmetry, SoupSearchOptions options, Function<Surveyor.Settings, Surveyor> surveyor) {
        return new SoupSearch(rule, symmetry, options, surveyor);
    }

    @Override
    public Pilot pilot(Universe universe) {
        return universe.pilot();
    }

    @Override
    public Cells edit(Universe universe, Cells mask, Cells cells) {
        return universe.edit(mask, cells);
    }
}
