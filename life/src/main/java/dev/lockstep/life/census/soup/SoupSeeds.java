package dev.lockstep.life.census.soup;

import dev.lockstep.life.RuleException;
import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.analysis.SumRule;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.life.rule.Topology;
import java.io.IOException;

/** Makes a single soup from its seed, as a sample of a census or of Catagolue gives it. */
public final class SoupSeeds {
    private SoupSeeds() {}

    /** Throws {@link RuleException} if the seed has faulty RLE, or the soup may not fit the rule's grid. */
    public static CellSet soup(String seed, SoupSymmetry symmetry, RuleSpec rule) {
        int hyphen = seed.indexOf('-');
        if (symmetry.isStdin() && hyphen >= 0) {
            // apgsearch also writes a hyphen for each line end.
            CellSet cells = given(seed.substring(hyphen).replace("-", ""), rule);
            requireRoom(2 * (Math.max(cells.right(), cells.bottom()) + 1), rule);
            return cells;
        }
        if (symmetry.isStdin()) {
            throw new RuleException(
                    "the seed of a soup from stdin ends in a hyphen and its RLE, as in k_mine7-b2o$2o$bo!");
        }
        boolean onHexagons =
                SumRule.of(rule.transition()).filter(SumRule::isHexagonal).isPresent();
        var layout = new SoupLayout(symmetry, seed, onHexagons);
        requireRoom(layout.side(), rule);
        return layout.soupOfRoot();
    }

    private static CellSet given(String runs, RuleSpec rule) {
        try {
            return SoupText.parse("x = 0, y = 0\n" + runs, "the seed's RLE", rule.onGridOf(""));
        } catch (IOException e) {
            throw new RuleException(String.valueOf(e.getMessage()));
        }
    }

    private static void requireRoom(int side, RuleSpec rule) {
        Topology grid = rule.topology();
        if ((grid.width() > 0 && grid.width() < side) || (grid.height() > 0 && grid.height() < side)) {
            throw new RuleException("this census soup needs a grid of at least " + side + "x" + side + ", which " + rule
                    + " does not have");
        }
    }
}
