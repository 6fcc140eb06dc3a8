package dev.lockstep.life.census;

import dev.lockstep.life.RuleException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The symmetries of soups, under apgsearch's names and with its cells. */
public enum SoupSymmetry {
    C1("C1"),
    C2_1("C2_1", Move.halfTurn(0, 0)),
    C2_2("C2_2", Move.halfTurn(0, -1)),
    C2_4("C2_4", Move.halfTurn(-1, -1)),
    C4_1("C4_1", Move.quarterTurn(0)),
    C4_4("C4_4", Move.quarterTurn(-1)),
    D2_PLUS_1("D2_+1", Move.mirrorY(0)),
    D2_PLUS_2("D2_+2", Move.mirrorY(-1)),
    D2_X("D2_x", Move.TRANSPOSE),
    D4_PLUS_1("D4_+1", Move.mirrorY(0), Move.halfTurn(0, 0)),
    D4_PLUS_2("D4_+2", Move.mirrorY(0), Move.halfTurn(-1, 0)),
    D4_PLUS_4("D4_+4", Move.mirrorY(-1), Move.halfTurn(-1, -1)),
    D4_X1("D4_x1", Move.TRANSPOSE, Move.halfTurn(0, 0)),
    D4_X4("D4_x4", Move.TRANSPOSE, Move.halfTurn(-1, -1)),
    D8_1("D8_1", Move.TRANSPOSE, Move.quarterTurn(0)),
    D8_4("D8_4", Move.TRANSPOSE, Move.quarterTurn(-1));

    /** Takes (x, y) to (xx·x + xy·y + dx, yx·x + yy·y + dy). */
    @SuppressWarnings("ImmutableEnumChecker")
    private record Move(int xx, int xy, int yx, int yy, int dx, int dy) {
        static final Move STAY = new Move(1, 0, 0, 1, 0, 0);
        static final Move TRANSPOSE = new Move(0, 1, 1, 0, 0, 0);

        static Move halfTurn(int dx, int dy) {
            return new Move(-1, 0, 0, -1, dx, dy);
        }

        static Move quarterTurn(int dy) {
            return new Move(0, 1, -1, 0, 0, dy);
        }

        static Move mirrorY(int dy) {
            return new Move(1, 0, 0, -1, 0, dy);
        }

        int x(int x, int y) {
            return xx * x + xy * y + dx;
        }

        int y(int x, int y) {
            return yx * x + yy * y + dy;
        }

        Move after(Move first) {
            return new Move(
                    xx * first.xx + xy * first.yx,
                    xx * first.xy + xy * first.yy,
                    yx * first.xx + yy * first.yx,
                    yx * first.xy + yy * first.yy,
                    x(first.dx, first.dy),
                    y(first.dx, first.dy));
        }
    }

    /** The side of the square that the hash fills. Its corner is (0, 0), and its images lie to the left and above. */
    static final int HASHED = 16;

    private final String label;

    /** For each bit of the hash, in reading order, the cells that it sets, as y · 32 + x from (-16, -16). */
    @SuppressWarnings("ImmutableEnumChecker")
    private final int[][] images = new int[HASHED * HASHED][];

    SoupSymmetry(String label, Move... generators) {
        this.label = label;
        var group = new ArrayList<>(List.of(Move.STAY));
        for (int i = 0; i < group.size(); i++) {
            for (Move generator : generators) {
                Move next = generator.after(group.get(i));
                if (!group.contains(next)) {
                    group.add(next);
                }
            }
        }
        boolean diagonal = group.contains(Move.TRANSPOSE);
        for (int bit = 0; bit < images.length; bit++) {
            int x = bit % HASHED;
            int y = bit / HASHED;
            // A diagonal mirror leaves room for half of the bits. With two such mirrors, the rest fill the other
            // quadrants.
            var sources = new ArrayList<Move>();
            if (!diagonal || x >= y) {
                sources.add(Move.STAY);
            }
            if (label.startsWith("D4_x") && x <= y) {
                sources.add(Move.quarterTurn(generators[1].dy));
            }
            images[bit] = new int[sources.size() * group.size()];
            for (int i = 0; i < images[bit].length; i++) {
                Move move = group.get(i % group.size()).after(sources.get(i / group.size()));
                images[bit][i] = (move.y(x, y) + HASHED) * Integer.SIZE + move.x(x, y) + HASHED;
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
        for (int y = 0; y < HASHED; y++) {
            // The most significant bit of a byte is its leftmost cell.
            int row = Integer.reverse((hash[2 * y] & 0xFF) << Byte.SIZE | (hash[2 * y + 1] & 0xFF));
            if (this == C1) {
                rows[HASHED + y] = row;
                continue;
            }
            for (int rest = row >>> HASHED; rest != 0; rest &= rest - 1) {
                for (int cell : images[y * HASHED + Integer.numberOfTrailingZeros(rest)]) {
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
