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
 * Reads a macrocell file into a tree that shares what the file shares. Nodes smaller than a leaf are kept as the file
 * gives them, and are painted into each leaf that uses them.
 */
final class MacrocellReader {
    private static final int PICTURE_LEVEL = 3;
    private static final int PICTURE_SIDE = 1 << PICTURE_LEVEL;
    private static final int MAX_NODES = 1 << 28;

    /** What the arrays take for a node, at the moment when they are copied to twice their size. */
    private static final int NODE_BYTES = 3 * 23;

    private final ReadState reading;

    // By node number. Number 0 is the empty node of every level.
    private short[] levels = new short[1 << 8];
    private boolean[] isPicture = new boolean[levels.length];
    private Node[] nodes = new Node[levels.length];

    /** Four to a node: its quarters' numbers, or the states of level 1, or a picture's upper and lower 32 cells. */
    private int[] parts = new int[4 * levels.length];

    private int last;
    private long tiles;
    private int statesSeen;

    MacrocellReader(ReadState reading) {
        this.reading = reading;
        nodes[0] = Node.EMPTY;
    }

    Cells read() throws IOException {
        long[] numbers = new long[5];
        boolean begun = false;
        while (reading.nextLine()) {
            String line = reading.text();
            switch (reading.first()) {
                case ReadState.BLANK -> {}
                case '#' -> hashLine(line);
                case '.', '*', '$' -> picture(line);
                default -> {
                    if (begun) {
                        IntegerFields.parse(reading, line, numbers, "a node, 'level nw ne sw se'");
                        branch(numbers);
                    }
                    begun |= reading.first() == '[';
                }
            }
        }
        return last == 0 ? Cells.EMPTY : root();
    }

    private void hashLine(String line) throws ContentException {
        if (ReadState.hasTag(line, "#R")) {
            reading.rule(ReadState.afterTag(line));
        } else if (ReadState.hasTag(line, "#G")) {
            reading.generation(ReadState.afterTag(line));
        } else if (line.startsWith("#FRAME")) {
            throw reading.error("this is a Golly timeline of several frames; delete the timeline and save it again");
        } else {
            reading.hashLine(line);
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
                throw reading.error("a leaf is drawn with . * and $, not " + PastedText.quote(line));
            } else if (x >= PICTURE_SIDE || y >= PICTURE_SIDE) {
                throw reading.error("a leaf is larger than 8 by 8 cells");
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
            throw reading.error("a node's level must be from 1 to " + Box.MAX_LEVEL + ", not " + numbers[0]);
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
        if (state < 0 || state >= reading.states()) {
            throw reading.noSuchState(state);
        }
        statesSeen |= (int) state;
        return (int) state;
    }

    private int quarter(long number, int level) throws ContentException {
        if (number < 0 || number >= last) {
            throw reading.error("node " + last + " refers to node " + number + ", which is not defined before it");
        }
        if (number != 0 && levels[(int) number] != level - 1) {
            throw reading.error("node " + last + " of level " + level + " needs quarters of level " + (level - 1)
                    + ", but node " + number + " is of level " + levels[(int) number]);
        }
        return (int) number;
    }

    private void add(int level) throws ContentException {
        if (++last == levels.length) {
            if (last == MAX_NODES) {
                throw reading.error("there are more than 2^28 nodes");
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
        HeapCheck.require(tiles * FormatLimits.TILE_BYTES + (long) last * NODE_BYTES, reading.input());
    }

    private Node leaf(int number) {
        int planes = Integer.SIZE - Integer.numberOfLeadingZeros(statesSeen);
        long[] words = new long[planes * Leaf.SIDE];
        paint(number, 0, 0, words);
        Node node = Leaf.of(words);
        tiles += node instanceof Leaf leaf ? leaf.planes() : 0;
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

    /** The last node is the root, and its south-east quarter starts at (0, 1). */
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

    /** The format has no end mark, so nodes that nothing refers to are the only sign of a missing end. */
    private void checkUnusedNodes() throws ContentException {
        boolean[] used = new boolean[last + 1];
        int spare = 0;
        for (int number = last; number > 0; number--) {
            if (number < last && !used[number]) {
                if (levels[number] >= levels[last]) {
                    throw reading.error("the file is cut short: no root joins node " + number + " and the last node");
                }
                spare = number;
            }
            for (int i = 0; i < 4 && levels[number] > 1 && !isPicture[number]; i++) {
                used[parts[4 * number + i]] = true;
            }
        }
        if (spare != 0) {
            reading.warn("node " + spare + " is not a part of the last node, so the file may be cut short");
        }
    }
}
