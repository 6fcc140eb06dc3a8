package dev.lockstep.life.engine.dense;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.lockstep.life.Box;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Node;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * A rectangle of cells in host memory. It is stored row by row, and each row holds its bit planes one after another, as
 * 64-bit words. Bit i of word j is the cell in column 64·j + i, and bits past the width are 0.
 */
public final class BitRows {
    private final MemorySegment memory;
    private final int width;
    private final int height;
    private final int planes;
    private final int words;

    /** Wraps the start of the given memory, without copying it. */
    public BitRows(MemorySegment memory, int width, int height, int planes) {
        this.memory = memory.asSlice(0, bytes(width, height, planes));
        this.width = width;
        this.height = height;
        this.planes = planes;
        this.words = words(width);
    }

    /** Allocates an empty rectangle, which lives as long as the arena. */
    public static BitRows allocate(Arena arena, int width, int height, int planes) {
        return new BitRows(arena.allocate(bytes(width, height, planes), Long.BYTES), width, height, planes);
    }

    /** The number of words in one plane of one row. */
    public static int words(int width) {
        return Math.ceilDiv(width, Long.SIZE);
    }

    public static long bytes(int width, int height, int planes) {
        return (long) words(width) * Long.BYTES * planes * height;
    }

    public MemorySegment memory() {
        return memory;
    }

    /** The bits of a row's last word that are cells. */
    public long lastWordMask() {
        return -1L >>> -width;
    }

    public long get(int y, int plane, int word) {
        return memory.get(JAVA_LONG, offset(y, plane, word));
    }

    private void set(int y, int plane, int word, long bits) {
        memory.set(JAVA_LONG, offset(y, plane, word), bits);
    }

    public void read(int y, int plane, int word, long[] into, int index, int count) {
        MemorySegment.copy(memory, JAVA_LONG, offset(y, plane, word), into, index, count);
    }

    public void write(int y, int plane, int word, long[] from, int index, int count) {
        MemorySegment.copy(from, index, memory, JAVA_LONG, offset(y, plane, word), count);
    }

    /** Returns from 1 to 64 cells of a row, starting at any column, as the low bits of a word. */
    public long cells(int y, int plane, int x, int count) {
        int word = x / Long.SIZE;
        int skipped = x % Long.SIZE;
        long bits = get(y, plane, word) >>> skipped;
        if (skipped + count > Long.SIZE) {
            bits |= get(y, plane, word + 1) << -skipped;
        }
        return bits & (-1L >>> -count);
    }

    /** Sets a cell's state, and returns its old one. */
    public int exchange(int x, int y, int state) {
        int before = 0;
        for (int plane = 0; plane < planes; plane++) {
            long word = get(y, plane, x / Long.SIZE);
            before |= (int) (word >>> x & 1) << plane;
            set(y, plane, x / Long.SIZE, (word & ~(1L << x)) | (long) (state >> plane & 1) << x);
        }
        return before;
    }

    private long offset(int y, int plane, int word) {
        return (((long) y * planes + plane) * words + word) * Long.BYTES;
    }

    /**
     * Adds the cells of a pattern that fall inside the rectangle, whose top-left cell is at (left, top) in the pattern.
     */
    public void paint(Cells cells, long left, long top) {
        cells.forEachLeaf(Box.of(left, top, width, height), (leafX, leafY, leaf) -> {
            for (long y = Math.max(0, leafY); y < Math.min(height, leafY + Leaf.SIDE); y++) {
                for (int plane = 0; plane < leaf.planes(); plane++) {
                    or((int) y, plane, leafX, leaf.word(plane, (int) (y - leafY)));
                }
            }
        });
    }

    /** ORs a word into the 64 cells that start at any column. Bits that fall outside the rectangle are ignored. */
    public void or(int y, int plane, long x, long bits) {
        int word = (int) Math.floorDiv(x, Long.SIZE);
        int shift = Math.floorMod(x, Long.SIZE);
        orWord(y, plane, word, bits << shift);
        orWord(y, plane, word + 1, shift == 0 ? 0 : bits >>> -shift);
    }

    private void orWord(int y, int plane, int word, long bits) {
        if (bits != 0 && word >= 0 && word < words) {
            set(y, plane, word, get(y, plane, word) | (word == words - 1 ? bits & lastWordMask() : bits));
        }
    }

    /** Allocates an array for the quadtree leaves of a board, in the order that {@link Cells#ofLeaves} takes. */
    public static Node[] leafGrid(int width, int height) {
        return new Node[Math.multiplyExact(words(width), Math.ceilDiv(height, Leaf.SIDE))];
    }

    /** Copies the cells into a {@link #leafGrid}. This rectangle's first row is row {@code top} of the board. */
    public void cutIntoLeaves(Node[] leaves, int top, Workers workers) {
        workers.forEach(Math.ceilDiv(height, Leaf.SIDE), (_, leafRow) -> {
            int rows = Math.min(Leaf.SIDE, height - leafRow * Leaf.SIDE);
            for (int word = 0; word < words; word++) {
                long[] leaf = new long[planes * Leaf.SIDE];
                for (int plane = 0; plane < planes; plane++) {
                    for (int y = 0; y < rows; y++) {
                        leaf[plane * Leaf.SIDE + y] = get(leafRow * Leaf.SIDE + y, plane, word);
                    }
                }
                leaves[(top / Leaf.SIDE + leafRow) * words + word] = Leaf.of(leaf);
            }
        });
    }
}
