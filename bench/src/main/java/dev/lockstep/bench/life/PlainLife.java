package dev.lockstep.bench.life;

/**
 * Life on a torus of bytes, written in the simplest way. It is the CPU's baseline, and the reference for the teaching
 * kernels.
 */
final class PlainLife {
    /** B3/S23. Bit n of a rule gives birth on n neighbours, and bit 9 + n survival. */
    static final int LIFE = (1 << 3) | (1 << (9 + 2)) | (1 << (9 + 3));

    private PlainLife() {}

    static void step(int rule, byte[] cells, byte[] next, int width) {
        int height = cells.length / width;
        for (int y = 0; y < height; y++) {
            int above = Math.floorMod(y - 1, height) * width;
            int row = y * width;
            int below = Math.floorMod(y + 1, height) * width;
            for (int x = 0; x < width; x++) {
                int left = x == 0 ? width - 1 : x - 1;
                int right = x == width - 1 ? 0 : x + 1;
                int neighbours = cells[row + left] + cells[row + right];
                neighbours += cells[above + left] + cells[above + x] + cells[above + right];
                neighbours += cells[below + left] + cells[below + x] + cells[below + right];
                next[row + x] = (byte) ((rule >> (9 * cells[row + x] + neighbours)) & 1);
            }
        }
    }
}
