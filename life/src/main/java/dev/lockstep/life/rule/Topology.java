package dev.lockstep.life.rule;

import dev.lockstep.life.Box;
import dev.lockstep.life.Soup;

/**
 * A grid's size, and how its edges are joined. Coordinates are Golly's, so the grid is centred on (0, 0).
 *
 * @param width 0 if the grid has no left or right edge
 * @param height 0 if it has no top or bottom edge
 * @param shiftX how far the bottom edge is moved along the top one
 * @param shiftY how far the right edge is moved along the left one
 */
public record Topology(Kind kind, int width, int height, int shiftX, int shiftY) {
    /** The maximum side, as in Golly. */
    public static final int MAX_SIDE = Soup.MAX_SIDE;

    public static final Topology UNBOUNDED = new Topology(Kind.PLANE, 0, 0, 0, 0);

    /** How the edges are joined. */
    public enum Kind {
        /** The edges are not joined, and the cells outside them are dead. */
        PLANE,
        TORUS,
        /** A Klein bottle that mirrors x on crossing the top or bottom. */
        KLEIN_X,
        /** A Klein bottle that mirrors y on crossing the left or right. */
        KLEIN_Y,
        /** Both pairs of edges are joined with a mirror. */
        CROSS_SURFACE,
        /** The top edge is joined to the left one, and the bottom to the right. */
        SPHERE
    }

    public static Topology torus(int width, int height) {
        return new Topology(Kind.TORUS, width, height, 0, 0);
    }

    public boolean isBounded() {
        return width > 0 && height > 0;
    }

    /** Returns the x of the first column, if the width is finite. */
    public int left() {
        return -(width / 2);
    }

    /** Returns the y of the first row, if the height is finite. */
    public int top() {
        return -(height / 2);
    }

    /** Returns the box of all cells of a bounded grid. */
    public Box box() {
        return Box.of(left(), top(), width, height);
    }

    /** Returns the suffix that Golly writes after a rule, with its colon. */
    @Override
    public String toString() {
        if (width == 0 && height == 0) {
            return "";
        }
        String x = shift(shiftX);
        String y = shift(shiftY);
        return switch (kind) {
            case PLANE -> ":P" + width + "," + height;
            case TORUS -> ":T" + width + x + "," + height + y;
            case KLEIN_X -> ":K" + width + "*" + x + "," + height;
            case KLEIN_Y -> ":K" + width + "," + height + "*" + y;
            case CROSS_SURFACE -> ":C" + width + "," + height;
            case SPHERE -> ":S" + width;
        };
    }

    private static String shift(int cells) {
        return cells == 0 ? "" : (cells > 0 ? "+" : "") + cells;
    }

    /** Returns whether the grid is the unbounded plane, which has no edge in any direction. */
    public boolean isPlane() {
        return width == 0 && height == 0;
    }
}
