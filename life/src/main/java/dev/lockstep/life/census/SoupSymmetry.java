package dev.lockstep.life.census;

import dev.lockstep.life.RuleException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The symmetries that a soup can have. The names are apgsearch's, and each gives the same cells from a hash as
 * apgsearch does.
 */
public enum SoupSymmetry {
    C1("C1"),
    C2_1("C2_1", Transform.halfTurn(0, 0)),
    C2_2("C2_2", Transform.halfTurn(0, -1)),
    C2_4("C2_4", Transform.halfTurn(-1, -1)),
    C4_1("C4_1", Transform.quarterTurn(0)),
    C4_4("C4_4", Transform.quarterTurn(-1)),
    D2_PLUS_1("D2_+1", Transform.mirrorY(0)),
    D2_PLUS_2("D2_+2", Transform.mirrorY(-1)),
    D2_X("D2_x", Transform.TRANSPOSE),
    D4_PLUS_1("D4_+1", Transform.mirrorY(0), Transform.halfTurn(0, 0)),
    D4_PLUS_2("D4_+2", Transform.mirrorY(0), Transform.halfTurn(-1, 0)),
    D4_PLUS_4("D4_+4", Transform.mirrorY(-1), Transform.halfTurn(-1, -1)),
    D4_X1("D4_x1", Transform.TRANSPOSE, Transform.halfTurn(0, 0)),
    D4_X4("D4_x4", Transform.TRANSPOSE, Transform.halfTurn(-1, -1)),
    D8_1("D8_1", Transform.TRANSPOSE, Transform.quarterTurn(0)),
    D8_4("D8_4", Transform.TRANSPOSE, Transform.quarterTurn(-1));

    /** An affine map that takes (x, y) to (xx·x + xy·y + dx, yx·x + yy·y + dy). */
    @SuppressWarnings("ImmutableEnumChecker")
    private record Transform(int xx, int xy, int yx, int yy, int dx, int dy) {
        static final Transform IDENTITY = new Transform(1, 0, 0, 1, 0, 0);
        static final Transform TRANSPOSE = new Transform(0, 1, 1, 0, 0, 0);

        static Transform halfTurn(int dx, int dy) {
            return new Transform(-1, 0, 0, -1, dx, dy);
        }

        static Transform quarterTurn(int dy) {
            return new Transform(0, 1, -1, 0, 0, dy);
        }

        static Transform mirrorY(int dy) {
            return new Transform(1, 0, 0, -1, 0, dy);
        }

        int x(int x, int y) {
            return xx * x + xy * y + dx;
        }

        int y(int x, int y) {
            return yx * x + yy * y + dy;
        }

        Transform after(Transform first) {
            return new Transform(
                    xx * first.xx + xy * first.yx,
                    xx * first.xy + xy * first.yy,
                    yx * first.xx + yy * first.yx,
                    yx * first.xy + yy * first.yy,
                    x(first.dx, first.dy),
                    y(first.dx, first.dy));
        }
    }

    /** The side of the square that the hash fills. Its corner is (0, 0), and its images lie to the left and above. */
    static final int HASH_SIDE = 16;

    private final String label;

    /** For each bit of the hash, in reading order, the cells that it sets, as y · 32 + x from (-16, -16). */
    @SuppressWarnings("ImmutableEnumChecker")
    private final int[][] images = new int[HASH_SIDE * HASH_SIDE][];

    SoupSymmetry(String label, Transform... generators) {
        this.label = label;
        var group = new ArrayList<>(List.of(Transform.IDENTITY));
        for (int i = 0; i < group.size(); i++) {
            for (Transform generator : generators) {
                Transform next = generator.after(group.get(i));
                if (!group.contains(next)) {
                    group.add(next);
                }
            }
        }
        boolean diagonal = group.contains(Transform.TRANSPOSE);
        for (int bit = 0; bit < images.length; bit++) {
            int x = bit % HASH_SIDE;
            int y = bit / HASH_SIDE;
            // With a diagonal mirror, only the bits on one side of the diagonal are used. With two such mirrors, the
            // other bits fill the remaining quadrants.
            var sources = new ArrayList<Transform>();
            if (!diagonal || x >= y) {
                sources.add(Transform.IDENTITY);
            }
            if (label.startsWith("D4_x") && x <= y) {
                sources.add(Transform.quarterTurn(generators[1].dy));
            }
            images[bit] = new int[sources.size() * group.size()];
            for (int i = 0; i < images[bit].length; i++) {
                Transform transform = group.get(i % group.size()).after(sources.get(i / group.size()));
                images[bit][i] = (transform.y(x, y) + HASH_SIDE) * Integer.SIZE + transform.x(x, y) + HASH_SIDE;
            }
        }
    }

    /**
     * Reads a name in any letter case.
     *
     * @throws RuleException if there is no such symmetry
     */
    public static SoupSymmetry parse(String text) {
        for (SoupSymmetry symmetry : values()) {
            if (symmetry.label.equalsIgnoreCase(text.strip())) {
                return symmetry;
            }
        }
        throw new RuleException("'" + text + "' is not a symmetry: use one of " + String.join(", ", names()));
    }

    public static List<String> names() {
        return Arrays.stream(values()).map(SoupSymmetry::toString).toList();
    }

    /** Turns a hash into 32 rows of 32 cells, whose first is (-16, -16). */
    void spread(byte[] hash, int[] rows) {
        Arrays.fill(rows, 0);
        for (int y = 0; y < HASH_SIDE; y++) {
            // The most significant bit of a byte is its leftmost cell.
            int row = Integer.reverse((hash[2 * y] & 0xFF) << Byte.SIZE | (hash[2 * y + 1] & 0xFF));
            if (this == C1) {
                rows[HASH_SIDE + y] = row;
                continue;
            }
            for (int rest = row >>> HASH_SIDE; rest != 0; rest &= rest - 1) {
                for (int cell : images[y * HASH_SIDE + Integer.numberOfTrailingZeros(rest)]) {
                    rows[cell / Integer.SIZE] |= 1 << cell;
                }
            }
        }
    }

    @Override
    public String toString() {
        return label;
    }
}
