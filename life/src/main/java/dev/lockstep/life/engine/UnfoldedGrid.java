package dev.lockstep.life.engine;

import static dev.lockstep.life.rule.Symmetry.ANTICLOCKWISE;
import static dev.lockstep.life.rule.Symmetry.CLOCKWISE;
import static dev.lockstep.life.rule.Symmetry.IDENTITY;
import static dev.lockstep.life.rule.Symmetry.MIRROR_X;
import static dev.lockstep.life.rule.Symmetry.MIRROR_Y;

import dev.lockstep.life.rule.Symmetry;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.life.rule.Transition;
import java.util.List;
import java.util.stream.LongStream;

/**
 * A bounded grid, seen as an endless plane that is covered with moved, mirrored or turned copies of it.
 *
 * <p>This lets one step kernel serve every way of joining edges. An engine surrounds the board with a halo of cells
 * from that plane, and can then step without looking at an edge until the halo is used up. Coordinates count from the
 * board's top-left cell.
 *
 * @param crossings the maps that take a position past the top, bottom, left and right edge one copy nearer to the
 *     board. The list is empty if the cells past the edges are always dead.
 */
public record UnfoldedGrid(int width, int height, List<Crossing> crossings) {
    /** Maps a position across an edge, by applying a symmetry and then a translation. */
    public record Crossing(Symmetry turn, long dx, long dy) {
        public long x(long x, long y) {
            return turn.xx() * x + turn.xy() * y + dx;
        }

        public long y(long x, long y) {
            return turn.yx() * x + turn.yy() * y + dy;
        }

        /** The map that applies this one and then another. */
        public Crossing then(Crossing next) {
            Symmetry after = next.turn;
            var both = new Symmetry(
                    after.x(turn.xx(), turn.yx()),
                    after.x(turn.xy(), turn.yy()),
                    after.y(turn.xx(), turn.yx()),
                    after.y(turn.xy(), turn.yy()));
            return new Crossing(both, next.x(dx, dy), next.y(dx, dy));
        }
    }

    public static UnfoldedGrid of(Topology grid) {
        long w = grid.width();
        long h = grid.height();
        long sx = grid.shiftX();
        long sy = grid.shiftY();
        var top = new Crossing(IDENTITY, -sx, h);
        var bottom = new Crossing(IDENTITY, sx, -h);
        var left = new Crossing(IDENTITY, w, -sy);
        var right = new Crossing(IDENTITY, -w, sy);
        var twistedTop = new Crossing(MIRROR_X, w - 1 - sx, h);
        var twistedBottom = new Crossing(MIRROR_X, w - 1 - sx, -h);
        var twistedLeft = new Crossing(MIRROR_Y, w, h - 1 - sy);
        var twistedRight = new Crossing(MIRROR_Y, -w, h - 1 - sy);
        List<Crossing> crossings = switch (grid.kind()) {
            case PLANE -> List.of();
            case TORUS -> List.of(top, bottom, left, right);
            case KLEIN_X -> List.of(twistedTop, twistedBottom, left, right);
            case KLEIN_Y -> List.of(top, bottom, twistedLeft, twistedRight);
            case CROSS_SURFACE -> List.of(twistedTop, twistedBottom, twistedLeft, twistedRight);
            case SPHERE ->
                List.of(
                        new Crossing(CLOCKWISE, -1, 0),
                        new Crossing(CLOCKWISE, 2 * h - 1, 0),
                        new Crossing(ANTICLOCKWISE, 0, -1),
                        new Crossing(ANTICLOCKWISE, 0, 2 * w - 1));
        };
        return new UnfoldedGrid(grid.width(), grid.height(), crossings);
    }

    /** The crossings as an array of the {@code Crossing} struct of {@code crossings.cuh}. */
    public long[] crossingFields() {
        return crossings.stream()
                .flatMapToLong(c -> LongStream.of(c.turn.xx(), c.turn.xy(), c.dx, c.turn.yx(), c.turn.yy(), c.dy))
                .toArray();
    }

    public boolean hasDeadEdges() {
        return crossings.isEmpty();
    }

    /** Whether the cells past the ends of a row are either dead or come from the other end of the same row. */
    public boolean hasIndependentRows() {
        return hasDeadEdges() || crossing(-1, 0).equals(new Crossing(IDENTITY, width, 0));
    }

    public boolean contains(long x, long y) {
        return x >= 0 && x < width && y >= 0 && y < height;
    }

    /** The crossing to apply next to a position that is off the board. */
    public Crossing crossing(long x, long y) {
        return crossings.get(y < 0 ? 0 : y >= height ? 1 : x < 0 ? 2 : 3);
    }

    /**
     * Whether the copies evolve as the board does. A mirrored or turned copy does not if the rule lacks that symmetry,
     * and must then be made afresh for every generation. So must any copy on a grid of triangles.
     */
    public boolean copiesEvolveAlike(Transition transition) {
        for (Crossing crossing : crossings) {
            if (!transition.has(crossing.turn())) {
                return false;
            }
        }
        return hasDeadEdges() || !transition.dependsOnParity();
    }
}
