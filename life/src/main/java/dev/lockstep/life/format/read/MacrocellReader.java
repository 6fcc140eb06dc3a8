package dev.lockstep.life.format.read;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.TextInput;
import dev.lockstep.life.Box;
import dev.lockstep.life.cells.Blocks;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;

/**
 * Reads a macrocell file into a tree that shares the nodes that the file shares.
 *
 * <p>Each line of the file is a numbered node. A <em>picture</em> is an 8×8 node drawn with {@code .}, {@code *} and
 * {@code $}, and any other line gives a level and four quarters. A line that is written as programs write it is read
 * straight from the input's bytes. Any other is made into a string, and is then tidied or refused.
 */
final class MacrocellReader {
    private static final int MAX_NODES = 1 << 28;

    /** A longer line is not one that a program wrote for a node. */
    private static final int MAX_PLAIN_LINE = 100;

    private final ReadState file;
    private final TextInput input;
    private final MacrocellNodes nodes = new MacrocellNodes();
    private final long[] numbers = new long[5];
    private final int[] quarters = new int[4];
    private boolean begun;

    /** Is 0 until the first node that has states. */
    private int maxStates;

    MacrocellReader(ReadState file) {
        this.file = file;
        input = file.input();
    }

    Cells read() throws IOException {
        while (file.nextLine()) {
            line();
        }
        return nodes.last() == 0 ? Cells.EMPTY : root();
    }

    private void line() throws ContentException {
        switch (file.first()) {
            case ReadState.BLANK -> {}
            case '#' -> hashLine(file.text());
            case '.', '*', '$' -> picture();
            default -> {
                if (begun) {
                    branch();
                }
                begun |= file.first() == '[';
            }
        }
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

    private void picture() throws ContentException {
        if (input.end() - input.start() > MAX_PLAIN_LINE || !picture(input.bytes(), input.start(), input.end())) {
            String line = file.text();
            byte[] text = line.getBytes(StandardCharsets.UTF_8);
            if (!picture(text, 0, text.length)) {
                throw file.error("a leaf is drawn with . * and $, not " + PastedText.quote(line));
            }
        }
    }

    /** Adds a picture, or returns false if it has another symbol. */
    private boolean picture(byte[] text, int start, int end) throws ContentException {
        long cells = 0;
        int x = 0;
        int y = 0;
        for (int i = start; i < end; i++) {
            byte symbol = text[i];
            if (symbol == '$') {
                x = 0;
                y++;
            } else if (symbol != '.' && symbol != '*') {
                return false;
            } else if (x >= Blocks.SIDE || y >= Blocks.SIDE) {
                throw file.error("a leaf is larger than 8 by 8 cells");
            } else {
                cells |= (symbol == '*' ? 1L : 0L) << (Blocks.SIDE * y + x++);
            }
        }
        checkRoom();
        nodes.addPicture(cells);
        return true;
    }

    private void branch() throws ContentException {
        if (input.end() - input.start() > MAX_PLAIN_LINE
                || !IntegerFields.parsePlain(input.bytes(), input.start(), input.end(), numbers)) {
            IntegerFields.parse(file, file.text(), numbers, "a node, 'level nw ne sw se'");
        }
        if (numbers[0] < 1 || numbers[0] > Box.MAX_LEVEL) {
            throw file.error("a node's level must be from 1 to " + Box.MAX_LEVEL + ", not " + numbers[0]);
        }
        int level = (int) numbers[0];
        checkRoom();
        for (int i = 0; i < 4; i++) {
            quarters[i] = level == 1 ? state(numbers[i + 1]) : quarter(numbers[i + 1], level);
        }
        if (level == 1) {
            nodes.addStates(quarters);
        } else {
            nodes.addBranch(level, quarters);
        }
    }

    private int state(long state) throws ContentException {
        if (maxStates == 0) {
            maxStates = file.rule().maxStates();
        }
        if (state < 0 || state >= maxStates) {
            throw file.noSuchState(state);
        }
        file.rule().noteState((int) state);
        return (int) state;
    }

    private int quarter(long number, int level) throws ContentException {
        if (number < 0 || number > nodes.last() || (number != 0 && nodes.level((int) number) != level - 1)) {
            throw wrongQuarter(number, level);
        }
        return (int) number;
    }

    private ContentException wrongQuarter(long number, int level) {
        String node = "node " + (nodes.last() + 1);
        return number < 0 || number > nodes.last()
                ? file.error(node + " refers to node " + number + ", which is not defined before it")
                : file.error(node + " of level " + level + " needs quarters of level " + (level - 1) + ", but node "
                        + number + " is of level " + nodes.level((int) number));
    }

    private void checkRoom() throws ContentException {
        if (nodes.last() + 1 == MAX_NODES) {
            throw file.error("there are more than 2^28 nodes");
        }
        HeapCheck.require(nodes.bytes(), input);
    }

    /** Returns the tree of the last node, which is the root. As in Golly, its south-east quarter starts at (0, 1). */
    private Cells root() throws ContentException {
        checkUnusedNodes();
        int level = nodes.level(nodes.last());
        BigInteger left = BigInteger.ONE.shiftLeft(level - 1).negate();
        return new Cells(nodes.root(), Math.max(level, Leaf.LEVEL), left, left.add(BigInteger.ONE));
    }

    /**
     * Looks for signs that the file is cut short. The format has no end mark, so the only sign is a node that nothing
     * refers to.
     */
    private void checkUnusedNodes() throws ContentException {
        int unused = 0;
        for (int number = nodes.last() - 1; number > 0; number--) {
            if (!nodes.isUsed(number)) {
                if (nodes.level(number) >= nodes.level(nodes.last())) {
                    throw file.error("the file is cut short: no root joins node " + number + " and the last node");
                }
                unused = number;
            }
        }
        if (unused != 0) {
            file.warn("node " + unused + " is not a part of the last node, so the file may be cut short");
        }
    }
}
