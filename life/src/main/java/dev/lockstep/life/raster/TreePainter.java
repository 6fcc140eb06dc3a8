package dev.lockstep.life.raster;

import dev.lockstep.life.cells.Leaf;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Draws a quadtree by walking it only down to the size of a pixel, so that a frame costs no more for a pattern that is
 * 2^60 cells wide. It caches the counts of nodes. So it may draw a later root only if that has the same centre, and the
 * nodes still have the same numbers and the same rule.
 */
public final class TreePainter {
    /** The cache is cleared when it grows past this many nodes, to get rid of those that are no longer in the tree. */
    private static final int MAX_CACHED_NODES = 1 << 21;

    /** Up to this many levels above a walk's unit, positions fit a long with room to spare. */
    private static final int MAX_LONG_LEVELS = 58;

    private final NumberedTree tree;
    private CornerCounts corners;

    /** How many nodes the first root put in the cache. The cache may grow to four times that before it is cleared. */
    private int firstRootNodes;

    /** The painter of the passes that count only live cells, which has a cache of its own. */
    private @Nullable TreePainter livePainter;

    public TreePainter(NumberedTree tree) {
        this.tree = tree;
        corners = new CornerCounts(tree);
    }

    private void begin(BigInteger x, BigInteger y) {
        firstRootNodes = firstRootNodes == 0 ? corners.size() : firstRootNodes;
        if (corners.size() > Math.max(MAX_CACHED_NODES, 4L * firstRootNodes)) {
            corners = new CornerCounts(tree);
            firstRootNodes = 0;
        }
        corners.setRootCorner(x, y);
    }

    /**
     * Counts the cells of a root whose top-left cell is at (x, y), unless they are too many for a double to be exact.
     */
    public OptionalLong population(int root, int level, BigInteger x, BigInteger y) {
        if (root == 0 || level > CornerCounts.SCALED_LEVEL) {
            return root == 0 ? OptionalLong.of(0) : OptionalLong.empty();
        }
        begin(x, y);
        double cells = Arrays.stream(corners.measure(root, level)).sum();
        return cells < 0x1p53 ? OptionalLong.of((long) cells) : OptionalLong.empty();
    }

    /** Draws a root whose top-left cell is at (x, y). */
    public void draw(int root, int level, BigInteger x, BigInteger y, Canvas canvas) {
        for (DrawingPass pass : canvas.passes()) {
            painterOf(pass.counted()).paint(root, level, x, y, canvas);
            canvas.onHost().finish(pass);
        }
    }

    private TreePainter painterOf(LiveStates counted) {
        if (!counted.hasTrails()) {
            return this;
        }
        if (livePainter == null) {
            livePainter = new TreePainter(new LiveCellTree(tree, counted));
        }
        return livePainter;
    }

    private void paint(int root, int level, BigInteger x, BigInteger y, Canvas canvas) {
        begin(x, y);
        var walk = new Walk(canvas);
        int zoom = canvas.view().level();
        if (zoom < Leaf.LEVEL) {
            walk.visitLarge(
                    root,
                    level,
                    x.subtract(canvas.view().x().shiftLeft(zoom)),
                    y.subtract(canvas.view().y().shiftLeft(zoom)));
        } else if (root != 0) {
            BigInteger column = lastBefore(x, zoom).subtract(canvas.view().x());
            BigInteger row = lastBefore(y, zoom).subtract(canvas.view().y());
            if (zoom < level) {
                walk.visitLarge(root, level, column, row);
            } else {
                double[] counts = inOnePixel(root, level, zoom);
                for (int i = 0; i < 4; i++) {
                    walk.host.add(
                            Canvas.clampDistance(column) + (i & 1), Canvas.clampDistance(row) + (i >> 1), counts[i]);
                }
            }
        }
    }

    /**
     * Returns the pixel of the cell before this one, which is the pixel that a node's north-west corner counts towards.
     */
    private static BigInteger lastBefore(BigInteger cell, int zoom) {
        return cell.subtract(BigInteger.ONE).shiftRight(zoom);
    }

    /** Returns the corner counts of a node of a pixel's size that has only the root in it, at its north-west. */
    private double[] inOnePixel(int root, int level, int zoom) {
        double[] counts = corners.measure(root, level);
        for (int grown = level + 1; grown <= zoom; grown++) {
            double[] wider = new double[4];
            corners.addQuarter(counts, 0, 0, grown, wider);
            counts = wider;
        }
        return counts;
    }

    /**
     * One walk down the tree. Positions count from the view's corner, in cells if a pixel is smaller than a leaf, and
     * otherwise in pixels.
     */
    private final class Walk {
        private final HostCanvas host;
        private final int unit;
        private final PixelAxis columns;
        private final PixelAxis rows;
        private final long width;
        private final long height;

        Walk(Canvas canvas) {
            host = canvas.onHost();
            int zoom = canvas.view().level();
            unit = zoom < Leaf.LEVEL ? 0 : zoom;
            columns = new PixelAxis(0, 0, zoom - unit, canvas.view().width());
            rows = new PixelAxis(0, 0, zoom - unit, canvas.view().height());
            width = (long) columns.pixels() << columns.shift();
            height = (long) rows.pixels() << rows.shift();
        }

        void visitLarge(int node, int level, BigInteger x, BigInteger y) {
            BigInteger side = BigInteger.ONE.shiftLeft(level - unit);
            if (node == 0 || misses(x, side, width) || misses(y, side, height)) {
                return;
            }
            if (level - unit <= MAX_LONG_LEVELS) {
                visitSmall(node, level, x.longValueExact(), y.longValueExact());
                return;
            }
            BigInteger half = side.shiftRight(1);
            for (int i = 0; i < 4; i++) {
                visitLarge(tree.quarter(node, i), level - 1, i % 2 == 0 ? x : x.add(half), i < 2 ? y : y.add(half));
            }
        }

        private static boolean misses(BigInteger start, BigInteger side, long length) {
            return start.add(side).signum() < 0 || start.compareTo(BigInteger.valueOf(length)) >= 0;
        }

        private void visitSmall(int node, int level, long x, long y) {
            long side = 1L << (level - unit);
            if (node == 0 || x + side < 0 || y + side < 0 || x >= width || y >= height) {
                return;
            }
            if (level == unit) {
                int offset = corners.of(node, level);
                for (int i = 0; i < 4; i++) {
                    host.add(x + (i & 1), y + (i >> 1), corners.count(offset + i));
                }
            } else if (level == Leaf.LEVEL) {
                host.add(columns, rows, x, y, tree.words(node), Leaf.SIDE);
            } else {
                for (int i = 0; i < 4; i++) {
                    visitSmall(tree.quarter(node, i), level - 1, x + i % 2 * (side / 2), y + i / 2 * (side / 2));
                }
            }
        }
    }
}
