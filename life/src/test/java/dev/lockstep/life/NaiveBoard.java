package dev.lockstep.life;

import dev.lockstep.life.cells.CellsBuilder;
import dev.lockstep.life.rule.Topology;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/**
 * An independent model of a drawn universe. It keeps cells in a map, steps them with the reference engine, and draws
 * them one at a time with unbounded integers.
 */
record NaiveBoard(Pattern pattern, Map<Place, Integer> cells) {
    record Place(long x, long y) {}

    static NaiveBoard empty(Rule rule) {
        return of(Pattern.builtIn("glider"), rule, Map.of());
    }

    /** Makes patches of cells in random states: one in the middle, and one at each corner of a bounded grid. */
    static NaiveBoard random(String text, SplittableRandom random) {
        NaiveBoard empty = empty(Rule.parse(text));
        Topology grid = empty.grid();
        var stroke = new ArrayList<Cell>();
        for (int patch = 0; patch < 5; patch++) {
            long x = patch == 4 ? 0 : patch % 2 == 0 ? grid.left() : grid.left() + grid.width();
            long y = patch == 4 ? 0 : patch / 2 == 0 ? grid.top() : grid.top() + grid.height();
            int reach = patch == 4 ? 70 : 15;
            for (int i = 0; i < 2 * reach * reach; i++) {
                int state = random.nextBoolean()
                        ? 1
                        : random.nextInt(1, empty.pattern.rule().states());
                stroke.add(Cell.of(x + random.nextInt(-reach, reach), y + random.nextInt(-reach, reach), state));
            }
        }
        return empty.with(stroke);
    }

    /** Builds a tree whose nodes do not line up with the pixels, as can happen with a file. */
    private static NaiveBoard of(Pattern like, Rule rule, Map<Place, Integer> cells) {
        var builder = new CellsBuilder();
        cells.forEach((place, state) -> builder.set(place.x - 77, place.y + 203, state));
        var tree = builder.build().translate(BigInteger.valueOf(77), BigInteger.valueOf(-203));
        return new NaiveBoard(new Pattern(tree, rule, like.generation(), like.name(), like.comments()), cells);
    }

    private Topology grid() {
        return pattern.rule().spec().topology();
    }

    NaiveBoard with(List<Cell> stroke) {
        var next = new HashMap<>(cells);
        Topology grid = grid();
        for (Cell cell : stroke) {
            if (touches(cell.x(), 0, grid.left(), grid.width()) && touches(cell.y(), 0, grid.top(), grid.height())) {
                next.put(new Place(cell.x().longValue(), cell.y().longValue()), cell.state());
            }
        }
        next.values().removeIf(state -> state == 0);
        return of(pattern, pattern.rule(), next);
    }

    NaiveBoard after(int generations) {
        try (var universe = Universe.of(pattern, UniverseOptions.DEFAULT.withEngine(Engine.REFERENCE))) {
            universe.advance(generations);
            Pattern next = universe.snapshot();
            var found = new HashMap<Place, Integer>();
            next.box()
                    .ifPresent(box -> next.tree().forEachLeaf(box, (left, top, leaf) -> {
                        for (int i = 0; i < 64 * 64; i++) {
                            if (leaf.state(i % 64, i / 64) != 0) {
                                var place = new Place(
                                        box.x().longValue() + left + i % 64,
                                        box.y().longValue() + top + i / 64);
                                found.put(place, leaf.state(i % 64, i / 64));
                            }
                        }
                    }));
            return new NaiveBoard(next, found);
        }
    }

    BigInteger population() {
        return BigInteger.valueOf(cells.size());
    }

    /** Picks a view of a random size, often whole words wide, that shows the middle or a corner of the grid. */
    Viewport someView(int level, SplittableRandom random) {
        int width = random.nextInt(4) == 0 ? 128 : random.nextInt(2, 200);
        int height = random.nextInt(2, 120);
        int corner = random.nextInt(-1, 2);
        BigInteger x = BigInteger.valueOf((long) corner * grid().left()).shiftRight(level);
        BigInteger y = BigInteger.valueOf((long) corner * grid().top()).shiftRight(level);
        return new Viewport(
                x.subtract(BigInteger.valueOf(random.nextInt(width))),
                y.subtract(BigInteger.valueOf(random.nextInt(height))),
                level,
                width,
                height);
    }

    byte[] draw(Viewport view, Colouring colouring) {
        int states = pattern.rule().states();
        if (view.level() == 0 && colouring == Colouring.STATE) {
            var indexes = new HashMap<>(cells);
            indexes.replaceAll((_, state) -> 128 + (states <= 128 ? state - 1 : (state - 1) * 127 / (states - 1)));
            return drawCells(view, indexes);
        }
        long[] counts = new long[view.pixels()];
        liveCells().stream()
                .mapToInt(place -> pixel(view, place))
                .filter(i -> i >= 0)
                .forEach(i -> counts[i]++);
        byte[] frame = drawOverTrails(view, Map.of());
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] > 0) {
                frame[i] = (byte) (1
                        + BigInteger.valueOf(126 * 126 * counts[i])
                                .shiftRight(2 * view.level())
                                .sqrt()
                                .intValue());
            }
        }
        return frame;
    }

    /** Returns the places of the live cells. The states are listed here, so that they do not come from the rule. */
    Set<Place> liveCells() {
        String rule = pattern.rule().toString();
        IntPredicate alive;
        if (rule.contains("History") || rule.contains("Super")) {
            alive = state -> state % 2 == 1;
        } else if (rule.contains("Investigator")) {
            alive = Set.of(1, 2, 4, 6, 8, 10, 12, 15, 16, 17, 19)::contains;
        } else {
            alive = state -> state == 1 || rule.contains("WireWorld");
        }
        return cells.keySet().stream()
                .filter(place -> alive.test(cells.getOrDefault(place, 0)))
                .collect(Collectors.toSet());
    }

    /** Returns a frame with these palette indexes at these cells, and the trail's index at all other cells. */
    byte[] drawOverTrails(Viewport view, Map<Place, Integer> indexes) {
        var all = new HashMap<>(cells);
        all.replaceAll((place, _) -> indexes.getOrDefault(place, 254));
        return drawCells(view, all);
    }

    /** Returns a frame with these palette indexes at these cells. */
    byte[] drawCells(Viewport view, Map<Place, Integer> indexes) {
        byte[] frame = new byte[view.pixels()];
        Topology grid = grid();
        for (int i = 0; i < frame.length; i++) {
            boolean inside =
                    touches(view.x().add(BigInteger.valueOf(i % view.width())), view.level(), grid.left(), grid.width())
                            && touches(
                                    view.y().add(BigInteger.valueOf(i / view.width())),
                                    view.level(),
                                    grid.top(),
                                    grid.height());
            frame[i] = (byte) (inside ? 0 : 255);
        }
        indexes.forEach((place, index) -> {
            if (pixel(view, place) >= 0) {
                frame[pixel(view, place)] = index.byteValue();
            }
        });
        return frame;
    }

    private static boolean touches(BigInteger pixel, int level, long start, long length) {
        return length == 0
                || (pixel.compareTo(BigInteger.valueOf(start).shiftRight(level)) >= 0
                        && pixel.compareTo(
                                        BigInteger.valueOf(start + length - 1).shiftRight(level))
                                <= 0);
    }

    private static int pixel(Viewport view, Place place) {
        double x = BigInteger.valueOf(place.x)
                .shiftRight(view.level())
                .subtract(view.x())
                .doubleValue();
        double y = BigInteger.valueOf(place.y)
                .shiftRight(view.level())
                .subtract(view.y())
                .doubleValue();
        return x >= 0 && y >= 0 && x < view.width() && y < view.height() ? (int) (y * view.width() + x) : -1;
    }
}
