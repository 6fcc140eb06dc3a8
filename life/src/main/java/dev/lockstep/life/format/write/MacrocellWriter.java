package dev.lockstep.life.format.write;

import dev.lockstep.life.Box;
import dev.lockstep.life.cells.Blocks;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Node;
import dev.lockstep.life.cells.NodeTable;
import dev.lockstep.life.cells.Realigner;
import dev.lockstep.life.format.GollySupport;
import dev.lockstep.life.format.PatternContent;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.util.List;

/** Writes a macrocell file, in time proportional to the number of distinct nodes in the tree. */
public final class MacrocellWriter implements PatternWriter {
    private final PatternContent content;

    public MacrocellWriter(PatternContent content) throws IOException {
        this.content = content;
        if (Extent.of(content).reach().bitLength() >= Box.MAX_LEVEL) {
            throw new IOException(
                    "the pattern reaches past 2^" + (Box.MAX_LEVEL - 1) + ", the limit of a macrocell file");
        }
    }

    @Override
    public List<String> losses() {
        if (GollySupport.isHigherRange(content.rule())) {
            return List.of("Golly cannot open this: it reads Larger than Life and HROT rules only from RLE (.rle)");
        }
        return GollySupport.needsQuickLife(content.rule())
                ? List.of("Golly cannot open this: it reads no macrocell under B0 without S8, and no RLE this large")
                : RuleLines.losses(content.rule());
    }

    @Override
    public void writeTo(OutputStream stream) throws IOException {
        var out = new TextBuffer(stream);
        out.line("[M2] (lockstep)");
        out.line("#R " + RuleLines.spelling(content.rule()));
        if (content.generation().signum() != 0) {
            out.line("#G " + content.generation());
        }
        out.nameAndComments(content, "#N ", "#C ");
        RuleLines.asComments(out, content.rule());
        // Golly's y axis points up inside its trees, which puts the root's south-east quarter at (0, 1).
        Cells cells = Realigner.centredOn(content.cells(), BigInteger.ZERO, BigInteger.ONE);
        new NodeWriter(out, GollySupport.usesPictures(content.rule())).node(cells.root(), cells.level());
        out.flush();
    }

    /**
     * Writes a line for each node, after the lines of its quarters. Each method returns the node's number in the file.
     */
    private static final class NodeWriter {
        private final TextBuffer out;
        private final boolean pictures;
        private final NodeTable written = new NodeTable();
        private final NodeNumbers numbers = new NodeNumbers();
        private final LeafPrefetcher prefetcher = new LeafPrefetcher(numbers);

        /** The planes of the block that is being written cell by cell. */
        private final long[] planes = new long[Byte.SIZE];

        private int planeCount;
        private int count;

        NodeWriter(TextBuffer out, boolean pictures) {
            this.out = out;
            this.pictures = pictures;
        }

        int node(Node node, int level) throws IOException {
            if (node == Node.EMPTY) {
                return 0;
            }
            int number = (int) written.get(node);
            if (number == 0) {
                if (level == Leaf.LEVEL && pictures && numbers.isLarge()) {
                    prefetcher.prefetch((Leaf) node);
                }
                number = node instanceof Leaf leaf
                        ? blocks(leaf, 0, 0, level)
                        : branch(
                                level,
                                node(node.quarter(0), level - 1),
                                node(node.quarter(1), level - 1),
                                node(node.quarter(2), level - 1),
                                node(node.quarter(3), level - 1));
                written.put(node, number);
            }
            return number;
        }

        /** Writes a square of a leaf that is at least a block. Its position is counted in blocks. */
        private int blocks(Leaf leaf, int x, int y, int level) throws IOException {
            int side = 1 << (level - Blocks.LEVEL);
            if ((leaf.occupiedBlocks() & Blocks.square(x, y, side)) == 0) {
                return 0;
            }
            if (side == 1) {
                return block(leaf, y * Blocks.SIDE + x);
            }
            int half = side / 2;
            return branch(
                    level,
                    blocks(leaf, x, y, level - 1),
                    blocks(leaf, x + half, y, level - 1),
                    blocks(leaf, x, y + half, level - 1),
                    blocks(leaf, x + half, y + half, level - 1));
        }

        private int block(Leaf leaf, int index) throws IOException {
            if (pictures) {
                return picture(leaf.block(0, index));
            }
            long occupied = 0;
            planeCount = leaf.planes();
            for (int plane = 0; plane < planeCount; plane++) {
                planes[plane] = leaf.block(plane, index);
                occupied |= planes[plane];
            }
            return cells(occupied, 0, 0, Blocks.LEVEL);
        }

        /** Writes a square of the block in {@link #planes}. */
        private int cells(long occupied, int x, int y, int level) throws IOException {
            if ((occupied & Blocks.square(x, y, 1 << level)) == 0) {
                return 0;
            }
            if (level == 1) {
                return branch(level, state(x, y), state(x + 1, y), state(x, y + 1), state(x + 1, y + 1));
            }
            int half = 1 << (level - 1);
            return branch(
                    level,
                    cells(occupied, x, y, level - 1),
                    cells(occupied, x + half, y, level - 1),
                    cells(occupied, x, y + half, level - 1),
                    cells(occupied, x + half, y + half, level - 1));
        }

        private int state(int x, int y) {
            int state = 0;
            for (int plane = 0; plane < planeCount; plane++) {
                state |= (int) (planes[plane] >>> (y * Blocks.SIDE + x) & 1) << plane;
            }
            return state;
        }

        private int picture(long cells) throws IOException {
            int number = numbers.intern(Blocks.LEVEL, cells, 0, next());
            if (number > count) {
                count = number;
                for (long rows = cells; rows != 0; rows >>>= Blocks.SIDE) {
                    for (long row = rows & 0xFF; row != 0; row >>>= 1) {
                        out.put((row & 1) == 0 ? '.' : '*');
                    }
                    out.put('$');
                }
                out.put('\n');
            }
            return number;
        }

        private int branch(int level, int nw, int ne, int sw, int se) throws IOException {
            int number = level == 1
                    ? numbers.intern(level, NodeNumbers.pair(nw, ne), NodeNumbers.pair(sw, se), next())
                    : numbers.internBranch(level, nw, ne, sw, se, next());
            if (number > count) {
                count = number;
                out.number(level);
                out.field(nw);
                out.field(ne);
                out.field(sw);
                out.field(se);
                out.put('\n');
            }
            return number;
        }

        private int next() {
            return Math.incrementExact(count);
        }
    }
}
