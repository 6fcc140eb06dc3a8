package dev.lockstep.life.format.read;

import dev.lockstep.life.cells.Blocks;
import dev.lockstep.life.cells.Branch;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Node;
import java.util.Arrays;

/**
 * The nodes of a macrocell file, by their numbers. Number 0 is the empty node of every level. The caller checks levels
 * and numbers before it adds a node.
 *
 * <p>What is kept of a node depends on its size. One of up to 8×8 cells is kept as a {@linkplain Blocks block}, a larger
 * one below the size of a {@link Leaf} as the numbers of its quarters, and any other as a node of the tree.
 */
final class MacrocellNodes {
    /**
     * The arrays are cut into chunks, so that they grow without being copied. A chunk takes at most a megabyte, because
     * making a larger array in a full heap costs a collection of the whole heap.
     */
    private static final int CHUNK_BITS = 16;

    private static final int CHUNK_MASK = (1 << CHUNK_BITS) - 1;
    private static final int MAX_PLANES = Byte.SIZE;
    private static final int NODE_BYTES = Short.BYTES + 3 * Long.BYTES;

    /** A flag beside a node's level, which says that a later node refers to it. */
    private static final int USED = 1 << 14;

    private short[][] levels = {new short[1 << 8]};
    private Node[][] nodes = {new Node[levels[0].length]};

    /**
     * Two words for each node. For a block, they are its lowest plane, and the number of its planes above the index of its other planes in {@link
     * #higherPlanes}. For a node between a block and a leaf, they are the four numbers of its quarters.
     */
    private long[][] parts = {new long[2 * levels[0].length]};

    /** The planes above the lowest, for each block that has any.  */
    private long[] higherPlanes = new long[4 * MAX_PLANES];

    private int higherPlanesEnd;

    /** How many bits the largest state so far has. */
    private int planes = 1;

    private int last;
    private long treeBytes;

    // These are scratch space for making a leaf.
    private final int[] grid = new int[Blocks.COUNT];
    private final long[] blocks = new long[MAX_PLANES * Blocks.COUNT];

    MacrocellNodes() {
        nodes[0][0] = Node.EMPTY;
    }

    /** Returns the number of the last node. */
    int last() {
        return last;
    }

    /** Returns the memory that the nodes take, including what the next growth of an array will take. */
    long bytes() {
        return treeBytes + (long) last * NODE_BYTES + 3L * higherPlanesEnd * Long.BYTES;
    }

    int level(int number) {
        return levels[number >>> CHUNK_BITS][number & CHUNK_MASK] & ~USED;
    }

    boolean isUsed(int number) {
        return (levels[number >>> CHUNK_BITS][number & CHUNK_MASK] & USED) != 0;
    }

    /** Adds a block whose cells have two states. */
    void addPicture(long cells) {
        add(Blocks.LEVEL);
        setParts(cells, 0);
    }

    /** Adds a node of level 1. */
    void addStates(int[] quarters) {
        int bits = quarters[0] | quarters[1] | quarters[2] | quarters[3];
        planes = Math.max(planes, Integer.SIZE - Integer.numberOfLeadingZeros(bits));
        for (int plane = 0; plane < planes; plane++) {
            blocks[plane] = 0;
            for (int i = 0; i < 4; i++) {
                blocks[plane] |= (quarters[i] >>> plane & 1L) << corner(i, 1);
            }
        }
        addBlock(1);
    }

    /** Adds a node of level 2 or more, from the numbers of its quarters. */
    void addBranch(int level, int[] quarters) {
        for (int number : quarters) {
            short[] chunk = levels[number >>> CHUNK_BITS];
            chunk[number & CHUNK_MASK] = (short) (chunk[number & CHUNK_MASK] | USED);
        }
        if (level <= Blocks.LEVEL) {
            joinBlocks(level, quarters);
            return;
        }
        add(level);
        if (level > Leaf.LEVEL) {
            setNode(Branch.of(node(quarters[0]), node(quarters[1]), node(quarters[2]), node(quarters[3])));
            treeBytes += Branch.BYTES;
            return;
        }
        setParts((long) quarters[1] << Integer.SIZE | quarters[0], (long) quarters[3] << Integer.SIZE | quarters[2]);
        if (level == Leaf.LEVEL) {
            Node made = leaf(last, level);
            setNode(made);
            treeBytes += made instanceof Leaf leaf ? leaf.bytes() : 0;
        }
    }

    /** Returns the last node as a tree. If it is smaller than a leaf, it lies in the top-left corner of one. */
    Node root() {
        return level(last) < Leaf.LEVEL ? leaf(last, level(last)) : node(last);
    }

    private void joinBlocks(int level, int[] quarters) {
        for (int plane = 0; plane < planes; plane++) {
            blocks[plane] = 0;
            for (int i = 0; i < 4; i++) {
                blocks[plane] |= block(quarters[i], plane) << corner(i, 1 << (level - 1));
            }
        }
        addBlock(level);
    }

    /** Returns the index of a quarter's top-left corner in a block, or in a leaf's grid of blocks. */
    private static int corner(int quarter, int half) {
        return (quarter / 2 * Blocks.SIDE + quarter % 2) * half;
    }

    /** Adds the block whose planes are at the start of {@link #blocks}. */
    private void addBlock(int level) {
        add(level);
        if (higherPlanesEnd + planes > higherPlanes.length) {
            higherPlanes = Arrays.copyOf(higherPlanes, (int) Math.min(2L * higherPlanes.length, Integer.MAX_VALUE - 8));
        }
        setParts(blocks[0], (long) planes << Integer.SIZE | higherPlanesEnd);
        System.arraycopy(blocks, 1, higherPlanes, higherPlanesEnd, planes - 1);
        higherPlanesEnd += planes - 1;
    }

    private long block(int number, int plane) {
        if (plane == 0) {
            return part(number, 0);
        }
        long higher = part(number, 1);
        return plane < higher >>> Integer.SIZE ? higherPlanes[(int) higher + plane - 1] : 0;
    }

    /**
     * Splits a node into blocks, a whole level at a time. Empty quarters are split like the others, so no step waits
     * for a branch, and the cache misses of one level overlap.
     */
    private Node leaf(int number, int level) {
        if (level < Leaf.LEVEL) {
            Arrays.fill(grid, 0);
        }
        grid[0] = number;
        int side = 1 << Math.max(0, level - Blocks.LEVEL);
        for (int half = side / 2; half > 0; half /= 2) {
            for (int y = 0; y < side; y += 2 * half) {
                for (int x = 0; x < side; x += 2 * half) {
                    split(y * Blocks.SIDE + x, half);
                }
            }
        }
        for (int plane = 0; plane < planes; plane++) {
            for (int index = 0; index < Blocks.COUNT; index++) {
                blocks[plane * Blocks.COUNT + index] = block(grid[index], plane);
            }
        }
        return Leaf.ofBlocks(blocks, planes);
    }

    private void split(int index, int half) {
        long north = part(grid[index], 0);
        long south = part(grid[index], 1);
        grid[index] = (int) north;
        grid[index + corner(1, half)] = (int) (north >>> Integer.SIZE);
        grid[index + corner(2, half)] = (int) south;
        grid[index + corner(3, half)] = (int) (south >>> Integer.SIZE);
    }

    private long part(int number, int which) {
        return parts[number >>> CHUNK_BITS][2 * (number & CHUNK_MASK) + which];
    }

    private void setParts(long first, long second) {
        long[] chunk = parts[last >>> CHUNK_BITS];
        chunk[2 * (last & CHUNK_MASK)] = first;
        chunk[2 * (last & CHUNK_MASK) + 1] = second;
    }

    private Node node(int number) {
        return nodes[number >>> CHUNK_BITS][number & CHUNK_MASK];
    }

    private void setNode(Node node) {
        nodes[last >>> CHUNK_BITS][last & CHUNK_MASK] = node;
    }

    private void add(int level) {
        last++;
        if ((last & CHUNK_MASK) == 0 || last == levels[0].length) {
            grow();
        }
        levels[last >>> CHUNK_BITS][last & CHUNK_MASK] = (short) level;
    }

    /** The first chunk starts small and doubles, so that a small file takes little memory. */
    private void grow() {
        int chunk = last >>> CHUNK_BITS;
        if (chunk == 0) {
            levels[0] = Arrays.copyOf(levels[0], 2 * last);
            nodes[0] = Arrays.copyOf(nodes[0], 2 * last);
            parts[0] = Arrays.copyOf(parts[0], 4 * last);
            return;
        }
        levels = Arrays.copyOf(levels, chunk + 1);
        nodes = Arrays.copyOf(nodes, chunk + 1);
        parts = Arrays.copyOf(parts, chunk + 1);
        levels[chunk] = new short[1 << CHUNK_BITS];
        nodes[chunk] = new Node[1 << CHUNK_BITS];
        parts[chunk] = new long[2 << CHUNK_BITS];
    }
}
