package dev.lockstep.life.format.write;

import dev.lockstep.life.Box;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Node;
import dev.lockstep.life.cells.Realigner;
import dev.lockstep.life.format.PatternContent;
import dev.lockstep.life.rule.CircuitTransition;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.util.IdentityHashMap;
import java.util.List;

/** Writes a macrocell file, in time proportional to the number of distinct nodes in the tree. */
public final class MacrocellWriter implements PatternWriter {
    private static final int PICTURE_LEVEL = 3;
    private static final int PICTURE_SIDE = 1 << PICTURE_LEVEL;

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
        return content.rule().transition().strobes()
                ? List.of("Golly cannot open this: it reads no macrocell under B0 without S8, and no RLE this large")
                : List.of();
    }

    @Override
    public void writeTo(OutputStream stream) throws IOException {
        var out = new TextBuffer(stream);
        out.line("[M2] (lockstep)");
        out.line("#R " + content.rule());
        if (content.generation().signum() != 0) {
            out.line("#G " + content.generation());
        }
        out.nameAndComments(content, "#N ", "#C ");
        // Golly's y axis points up inside its trees, which puts the root's south-east quarter at (0, 1).
        Cells cells = Realigner.centredOn(content.cells(), BigInteger.ZERO, BigInteger.ONE);
        new NodeWriter(out, content.rule().transition() instanceof CircuitTransition.TwoState)
                .node(cells.root(), cells.level());
        out.flush();
    }

    /**
     * Writes a line for each node, after the lines of its quarters. Each method returns the node's number in the file.
     */
    private static final class NodeWriter {
        private final TextBuffer out;
        private final boolean pictures;
        private final IdentityHashMap<Node, Integer> written = new IdentityHashMap<>();
        private final NodeNumbers numbers = new NodeNumbers();
        private int count;

        NodeWriter(TextBuffer out, boolean pictures) {
            this.out = out;
            this.pictures = pictures;
        }

        int node(Node node, int level) throws IOException {
            if (node.isEmpty()) {
                return 0;
            }
            Integer number = written.get(node);
            if (number == null) {
                number = node instanceof Leaf leaf
                        ? square(leaf, 0, 0, level)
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

        /** Writes a square inside a leaf. At level 0 nothing is written, and the number is the cell's state. */
        private int square(Leaf leaf, int x, int y, int level) throws IOException {
            if (level == 0) {
                return leaf.state(x, y);
            }
            if (level == PICTURE_LEVEL) {
                long cells = 0;
                for (int row = 0; row < PICTURE_SIDE; row++) {
                    cells |= (leaf.occupied(y + row) >>> x & 0xFF) << (PICTURE_SIDE * row);
                }
                if (pictures || cells == 0) {
                    return picture(cells);
                }
            }
            int half = 1 << (level - 1);
            return branch(
                    level,
                    square(leaf, x, y, level - 1),
                    square(leaf, x + half, y, level - 1),
                    square(leaf, x, y + half, level - 1),
                    square(leaf, x + half, y + half, level - 1));
        }

        private int picture(long cells) throws IOException {
            int number = cells == 0 ? 0 : numbers.intern(PICTURE_LEVEL, cells, 0, next());
            if (number > count) {
                count = number;
                for (long rows = cells; rows != 0; rows >>>= PICTURE_SIDE) {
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
            if ((nw | ne | sw | se) == 0) {
                return 0;
            }
            int number = numbers.intern(level, (long) nw << Integer.SIZE | ne, (long) sw << Integer.SIZE | se, next());
            if (number > count) {
                count = number;
                out.number(level);
                for (int quarter : new int[] {nw, ne, sw, se}) {
                    out.put(' ');
                    out.number(quarter);
                }
                out.put('\n');
            }
            return number;
        }

        private int next() {
            return Math.incrementExact(count);
        }
    }
}
