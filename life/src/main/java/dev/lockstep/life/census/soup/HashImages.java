package dev.lockstep.life.census.soup;

import static java.util.Objects.requireNonNull;

import dev.lockstep.life.rule.Symmetry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Defines each symmetry by the cells that a bit of the hash sets. The hash fills a square of 16×16 whose corner is (0, 0), and
 * the images of that square lie to the left and above. These are apgsearch's soups, but for their position and orientation.
 */
final class HashImages {
    static final int BITS = 256;

    private static final int SIDE = 16;
    private static final int SMALL_SIDE = 10;

    record Point(int x, int y) {}

    /** An affine map: a turn or reflection, and then a move. */
    private record Transform(Symmetry turn, int dx, int dy) {
        Transform(int xx, int xy, int yx, int yy, int dx, int dy) {
            this(new Symmetry(xx, xy, yx, yy), dx, dy);
        }

        Point apply(Point point) {
            return new Point(turn.x(point.x, point.y) + dx, turn.y(point.x, point.y) + dy);
        }
    }

    private static final Transform TRANSPOSE = new Transform(0, 1, 1, 0, 0, 0);

    /** A third of a turn, on the mirror image of the hexagonal grid. */
    private static final Transform THIRD_TURN = new Transform(0, 1, -1, -1, 0, 0);

    private static final Map<String, IntFunction<List<Point>>> SQUARE = square();

    /** These have the turns of the hexagonal grid, so they are always mirrored. */
    private static final Map<String, IntFunction<List<Point>>> HEXAGONAL = hexagonal();

    private HashImages() {}

    private static Map<String, IntFunction<List<Point>>> square() {
        var all = new LinkedHashMap<String, IntFunction<List<Point>>>();
        IntFunction<List<Point>> whole = rows(SIDE);
        IntFunction<List<Point>> diagonal = closed(part(whole, cell -> cell.x >= cell.y), TRANSPOSE);
        all.put("C1", whole);
        all.put("C2_1", closed(whole, halfTurn(0, 0)));
        all.put("C2_2", closed(whole, halfTurn(0, -1)));
        all.put("C2_4", closed(whole, halfTurn(-1, -1)));
        all.put("C4_1", closed(whole, quarterTurn(0)));
        all.put("C4_4", closed(whole, quarterTurn(-1)));
        all.put("D2_+1", closed(whole, mirrorY(0)));
        all.put("D2_+2", closed(whole, mirrorY(-1)));
        all.put("D2_x", diagonal);
        all.put("D2_xo", moved(diagonal, mirrorY(0)));
        all.put("D4_+1", closed(whole, mirrorY(0), halfTurn(0, 0)));
        all.put("D4_+2", closed(whole, mirrorY(0), halfTurn(-1, 0)));
        all.put("D4_+4", closed(whole, mirrorY(-1), halfTurn(-1, -1)));
        // With two diagonal mirrors, the bits on the other side of the diagonal fill the remaining quadrants.
        IntFunction<List<Point>> rest = part(whole, cell -> cell.x <= cell.y);
        all.put("D4_x1", closed(both(diagonal, moved(rest, quarterTurn(0))), TRANSPOSE, halfTurn(0, 0)));
        all.put("D4_x4", closed(both(diagonal, moved(rest, quarterTurn(-1))), TRANSPOSE, halfTurn(-1, -1)));
        all.put("D8_1", closed(diagonal, quarterTurn(0)));
        all.put("D8_4", closed(diagonal, quarterTurn(-1)));
        for (int skew = 0; skew <= 2; skew++) {
            all.put("D2_+1_gO1s" + skew, both(whole, moved(whole, new Transform(Symmetry.MIRROR_Y, -skew, -2))));
        }
        for (int height = Byte.SIZE; height >= 1; height /= 2) {
            all.put(height + "x" + BITS / height, rows(BITS / height));
        }
        all.put("10x10", part(whole, cell -> cell.x < SMALL_SIDE && cell.y < SMALL_SIDE));
        return all;
    }

    private static Map<String, IntFunction<List<Point>>> hexagonal() {
        var all = new LinkedHashMap<String, IntFunction<List<Point>>>();
        // apgsearch turns C1 and D2_x about the middle of an edge, half a side away from the square.
        var offCentre = new Transform(Symmetry.IDENTITY, -SIDE / 2, SIDE / 2);
        all.put("C3_1", closed(moved(of("C1"), offCentre), THIRD_TURN));
        all.put("C6", closed(of("C2_1"), THIRD_TURN));
        all.put("D6_1", closed(moved(of("D2_x"), offCentre), THIRD_TURN));
        all.put("D6_1o", closed(of("D2_xo"), THIRD_TURN));
        all.put("D12", closed(moved(of("D2_x"), offCentre), THIRD_TURN, halfTurn(0, 0)));
        return all;
    }

    static List<String> names() {
        return Stream.concat(SQUARE.keySet().stream(), HEXAGONAL.keySet().stream())
                .toList();
    }

    private static IntFunction<List<Point>> of(String name) {
        return requireNonNull(SQUARE.get(name));
    }

    /**
     * The cells of each bit, numbered from the high bit of the first byte.
     *
     * @param onHexagons whether the rule is hexagonal. A soup's orientation then matters, and is exactly apgsearch's.
     */
    static IntFunction<List<Point>> of(String name, String root, boolean onHexagons) {
        var mirror = new Transform(Symmetry.MIRROR_X, 0, 0);
        IntFunction<List<Point>> hexagonal = HEXAGONAL.get(name);
        if (hexagonal != null) {
            return moved(hexagonal, mirror);
        }
        IntFunction<List<Point>> images = of(name);
        if (name.equals("C2_2") && root.startsWith("l_")) {
            images = closed(of("C1"), halfTurn(-1, 0));
        } else if (name.equals("C2_2") && onHexagons) {
            images = moved(images, TRANSPOSE);
        }
        return onHexagons ? moved(images, mirror) : images;
    }

    private static Transform halfTurn(int dx, int dy) {
        return new Transform(-1, 0, 0, -1, dx, dy);
    }

    private static Transform quarterTurn(int dy) {
        return new Transform(Symmetry.ANTICLOCKWISE, 0, dy);
    }

    private static Transform mirrorY(int dy) {
        return new Transform(Symmetry.MIRROR_Y, 0, dy);
    }

    private static IntFunction<List<Point>> rows(int width) {
        return bit -> List.of(new Point(bit % width, bit / width));
    }

    private static IntFunction<List<Point>> part(IntFunction<List<Point>> images, Predicate<Point> isKept) {
        return bit -> images.apply(bit).stream().filter(isKept).toList();
    }

    private static IntFunction<List<Point>> moved(IntFunction<List<Point>> images, Transform transform) {
        return bit -> images.apply(bit).stream().map(transform::apply).toList();
    }

    private static IntFunction<List<Point>> both(IntFunction<List<Point>> some, IntFunction<List<Point>> others) {
        return bit -> Stream.concat(some.apply(bit).stream(), others.apply(bit).stream())
                .toList();
    }

    /** Adds all cells that some transforms lead to. */
    private static IntFunction<List<Point>> closed(IntFunction<List<Point>> images, Transform... transforms) {
        return bit -> {
            var cells = new ArrayList<>(images.apply(bit));
            for (int i = 0; i < cells.size(); i++) {
                for (Transform transform : transforms) {
                    Point image = transform.apply(cells.get(i));
                    if (!cells.contains(image)) {
                        cells.add(image);
                    }
                }
            }
            return cells;
        };
    }
}
