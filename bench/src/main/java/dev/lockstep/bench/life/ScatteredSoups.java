package dev.lockstep.bench.life;

import dev.lockstep.life.Pattern;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.SplittableRandom;

/**
 * Makes a pattern with one soup at many random places, by writing macrocell text. The sparse engines share nothing
 * between tiles, so the repetition saves them no work.
 */
final class ScatteredSoups {
    private static final int LEAF_LEVEL = 3;

    private final StringBuilder lines = new StringBuilder("[M2]\n#R B3/S23\n");
    private final SplittableRandom random = new SplittableRandom(1);
    private final int soupLevel;
    private int nodes;

    private ScatteredSoups(int soupLevel) {
        this.soupLevel = soupLevel;
    }

    /** Soups with a side of 2^soupLevel, in a square with a side of 2^planeLevel. */
    static Pattern of(int copies, int soupLevel, int planeLevel) {
        var text = new ScatteredSoups(soupLevel);
        text.scatter(copies, planeLevel, text.soup(soupLevel));
        try {
            return Pattern.parse(text.lines.toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** This and the methods below write a node, and return its number. */
    private int soup(int level) {
        if (level > LEAF_LEVEL) {
            return branch(level, soup(level - 1), soup(level - 1), soup(level - 1), soup(level - 1));
        }
        for (int cell = 0; cell < 64; cell++) {
            lines.append(random.nextBoolean() ? '*' : '.').append(cell % 8 == 7 ? "$" : "");
        }
        lines.append('\n');
        return ++nodes;
    }

    private int scatter(int copies, int level, int soup) {
        if (copies == 0 || level == soupLevel) {
            return copies == 0 ? 0 : soup;
        }
        int[] shares = new int[4];
        for (int i = 0; i < copies; i++) {
            shares[random.nextInt(4)]++;
        }
        int[] quarters = new int[4];
        for (int i = 0; i < 4; i++) {
            quarters[i] = scatter(shares[i], level - 1, soup);
        }
        return branch(level, quarters);
    }

    private int branch(int level, int... quarters) {
        lines.append(level);
        for (int quarter : quarters) {
            lines.append(' ').append(quarter);
        }
        lines.append('\n');
        return ++nodes;
    }
}
