package dev.lockstep.life.format.read;

import dev.lockstep.io.ContentException;
import dev.lockstep.life.Box;
import dev.lockstep.life.cells.Branch;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Node;
import dev.lockstep.life.format.FormatLimits;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * Reads a macrocell file into a tree that shares the nodes that the file shares.
 *
 * <p>Each line of the file is a numbered node. A <em>picture</em> is an 8×8 node drawn with {@code .}, {@code *} and
 * {@code $}, and any other line gives a level and four quarters. Nodes smaller than a {@link Leaf} are kept as the file
 * gives them, and are painted into each leaf that uses them.
 */
final class MacrocellReader {
    private static final int PICTURE_LEVEL = 3;
    private static final int PICTURE_SIDE = 1 << PICTURE_LEVEL;
    private static final int MAX_NODES = 1 << 28;

    /** The peak memory for each node, which is reached while the arrays are copied to twice their size. */
    private static final int NODE_BYTES = 3 * 23;

    private final ReadState file;

    // These arrays are indexed by node number. Number 0 is the empty node of every level.
    private short[] levels = new short[1 << 8];
    private boolean[] isPicture = new boolean[levels.length];
    private Node[] nodes = new Node[levels.length];

    /**
     * Four ints for each node: its quarters' numbers, its four states at level 1, or a picture's upper and lower 32
     * cells.
     */
    private int[] parts = new int[4 * levels.length];

    private int last;
    private long leafPlanes;
    private int statesSeen;

    MacrocellReader(ReadState file) {
        this.file = file;
        nodes[0] = Node.EMPTY;
    }

    Cells read() throws IOException {
        long[] numbers = new long[5];
        boolean begun = false;
        while (file.nextLine()) {
            String line = file.text();
            switch (file.first()) {
                case ReadState.BLANK -> {}
                case '#' -> hashLine(line);
                case '.', '*', '$' -> picture(line);
                default -> {
                    if (begun) {
                        IntegerFields.parse(file, line, numbers, "a node, 'level nw ne sw se'");
                        branch(numbers);
                    }
                    begun |= file.first() == '[';
                }
            }
        }
        return last == 0 ? Cells.EMPTY : root();
    }

    private void hashLine(String line) throws ContentException {
        if (ReadState.hasTag(line, "#R")) {
            file.rule(ReadState.afterTag(line));
        } else if (ReadState.hasTag(line, "#G")) {
            file.generation(ReadState.afterTag(line));
        } else if (line.startsWith("#FRAME")) {
            throw file.error("this is a Golly timeline of several frames; delete the timeline and save it again");
        } else {
            file.hashLine(line);
        }
    }

    private void picture(String line) throws ContentException {
        long cells = 0;
        int x = 0;
        int y = 0;
        for (int i = 0; i < line.length(); i++) {
            char symbol = line.charAt(i);
            if (symbol == '$') {
                x = 0;
                y++;
            } else if (symbol != '.' && symbol != '*') {
                throw file.error("a leaf is drawn with . * and $, not " + PastedText.quote(line));
            } else if (x >= PICTURE_SIDE || y >= PICTURE_SIDE) {
                throw file.error("a leaf is larger than 8 by 8 cells");
            } else {
                cells |= (symbol == '*' ? 1L : 0L) << (PICTURE_SIDE * y + x++);
            }
        }
        add(PICTURE_LEVEL);
        isPicture[last] = true;
        parts[4 * last] = (int) cells;
        parts[4 * last + 1] = (int) (cells >>> Integer.SIZE);
        statesSeen |= 1;
    }

    private void branch(long[] numbers) throws ContentException {
        if (numbers[0] < 1 || numbers[0] > Box.MAX_LEVEL) {
            throw file.error("a node's level must be from 1 to " + Box.MAX_LEVEL + ", not " + numbers[0]);
        }
        int level = (int) numbers[0];
        add(level);
        for (int i = 0; i < 4; i++) {
            parts[4 * last + i] = level == 1 ? state(numbers[i + 1]) : quarter(numbers[i + 1], level);
        }
        if (level == Leaf.LEVEL) {
            nodes[last] = leaf(last);
        } else if (level > Leaf.LEVEL) {
            int at = 4 * last;
            nodes[last] = Branch.of(nodes[parts[at]], nodes[parts[at + 1]], nodes[parts[at + 2]], nodes[parts[at + 3]]);
        }
    }

    private int state(long state) throws ContentException {
        if (state < 0 || state >= file.states()) {
            throw file.noSuchState(state);
        }
        statesSeen |= (int) state;
        return (int) state;
    }

    private int quarter(long number, int level) throws ContentException {
        if (number < 0 || number >= last) {
            throw file.error("node " + last + " refers to node " + number + ", which is not defined before it");
        }
        if (number != 0 && levels[(int) number] != level - 1) {
            throw file.error("node " + last + " of level " + level + " needs quarters of level " + (level - 1)
                    + ", but node " + number + " is of level " + levels[(int) number]);
        }
        return (int) number;
    }

    private void add(int level) throws ContentException {
        if (++last == levels.length) {
            if (last == MAX_NODES) {
                throw file.error("there are more than 2^28 nodes");
            }
            checkHeap();
            levels = Arrays.copyOf(levels, 2 * last);
            isPicture = Arrays.copyOf(isPicture, 2 * last);
            nodes = Arrays.copyOf(nodes, 2 * last);
            parts = Arrays.copyOf(parts, 8 * last);
        }
        levels[last] = (short) level;
    }

    private void checkHeap() {
        HeapCheck.require(leafPlanes * FormatLimits.LEAF_PLANE_BYTES + (long) last * NODE_BYTES, file.input());
    }

    private Node leaf(int number) {
        int planes = Integer.SIZE - Integer.numberOfLeadingZeros(statesSeen);
        long[] words = new long[planes * Leaf.SIDE];
        paint(number, 0, 0, words);
        Node node = Leaf.of(words);
        leafPlanes += node instanceof Leaf leaf ? leaf.planes() : 0;
        checkHeap();
        return node;
    }

    private void paint(int number, int x, int y, long[] words) {
        if (number == 0) {
            return;
        }
        if (isPicture[number]) {
            for (int row = 0; row < PICTURE_SIDE; row++) {
                words[y + row] |= (parts[4 * number + row / 4] >>> (PICTURE_SIDE * (row % 4)) & 0xFFL) << x;
            }
            return;
        }
        int half = 1 << (levels[number] - 1);
        for (int i = 0; i < 4; i++) {
            int part = parts[4 * number + i];
            if (half > 1) {
                paint(part, x + i % 2 * half, y + i / 2 * half, words);
            } else {
                for (int plane = 0; part >> plane != 0; plane++) {
                    words[plane * Leaf.SIDE + y + i / 2] |= (part >> plane & 1L) << (x + i % 2);
                }
            }
        }
    }

    /** Returns the tree of the last node, which is the root. As in Golly, its south-east quarter starts at (0, 1). */
    private Cells root() throws ContentException {
        checkUnusedNodes();
        int level = levels[last];
        BigInteger left = BigInteger.ONE.shiftLeft(level - 1).negate();
        return new Cells(
                level < Leaf.LEVEL ? leaf(last) : nodes[last],
                Math.max(level, Leaf.LEVEL),
                left,
                left.add(BigInteger.ONE));
    }

    /**
     * Looks for signs that the file is cut short. The format has no end mark, so the only sign is a node that nothing
     * refers to.
     */
    private void checkUnusedNodes() throws ContentException {
        boolean[] used = new boolean[last + 1];
        int unused = 0;
        for (int number = last; number > 0; number--) {
            if (number < last && !used[number]) {
                if (levels[number] >= levels[last]) {
                    throw file.error("the file is cut short: no root joins node " + number + " and the last node");
                }
                unused = number;
            }
            for (int i = 0; i < 4 && levels[number] > 1 && !isPicture[number]; i++) {
                used[parts[4 * number + i]] = true;
            }
        }
        if (unused != 0) {
            file.warn("node " + unused + " is not a part of the last node, so the file may be cut short");
        }
    }
}
