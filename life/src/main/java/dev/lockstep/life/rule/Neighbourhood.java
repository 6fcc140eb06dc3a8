package dev.lockstep.life.rule;

/**
 * Says which of the eight surrounding cells count as neighbours. A hexagonal grid is a square one that ignores NE and
 * SW.
 */
enum Neighbourhood {
    MOORE(0b111_101_111, "", "Moore", Letters.HENSEL),
    HEXAGONAL(0b110_101_011, "H", "hexagonal", Letters.HEXAGONAL),
    VON_NEUMANN(0b010_101_010, "V", "von Neumann", Letters.NONE);

    /** The neighbours' bits in a {@link NeighbourhoodTable}'s numbering. */
    final int mask;

    final String suffix;
    final String title;
    final Letters letters;

    Neighbourhood(int mask, String suffix, String title, Letters letters) {
        this.mask = mask;
        this.suffix = suffix;
        this.title = title;
        this.letters = letters;
    }

    int size() {
        return Integer.bitCount(mask);
    }
}
