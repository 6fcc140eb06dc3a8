package dev.lockstep.life.rule;

/**
 * Says which of the eight surrounding cells count as neighbours. A hexagonal grid is a square one that ignores NE and
 * SW.
 */
enum Neighbourhood {
    MOORE(0b111_101_111, "", "Moore"),
    HEXAGONAL(0b110_101_011, "H", "hexagonal"),
    VON_NEUMANN(0b010_101_010, "V", "von Neumann");

    /** The neighbours' bits in a {@link NeighbourhoodTable}'s numbering. */
    final int mask;

    final String suffix;
    final String title;

    Neighbourhood(int mask, String suffix, String title) {
        this.mask = mask;
        this.suffix = suffix;
        this.title = title;
    }

    int size() {
        return Integer.bitCount(mask);
    }
}
