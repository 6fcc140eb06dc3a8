package dev.lockstep.life.engine.hashlife.cpu;

import java.util.Arrays;

/**
 * Finds the results of full steps of streams by moving their cells, for one thread.
 *
 * <p>A full step lasts a quarter of the node's side, so a stream moves by one or two sixteenths of that side. The node
 * is therefore seen as 16×16 <em>blocks</em>, and its result is 8×8 of them. A node above {@link ShipSorter#LEVEL} is at
 * least sixteen leaves wide, so each block is a node or a leaf.
 */
final class StreamMover {
    private static final int BLOCKS_PER_ROW = 16;
    private static final int RESULT_BLOCKS_PER_ROW = BLOCKS_PER_ROW / 2;
    private static final int RESULT_BLOCKS = RESULT_BLOCKS_PER_ROW * RESULT_BLOCKS_PER_ROW;

    /** As many streams as one batch of lookups can join the blocks of. */
    private static final int MAX_STREAMS = 4 * LookupBatch.SIZE / RESULT_BLOCKS;

    private final BranchTable branches;
    private final Squares squares;

    /** The blocks of each result, quarter by quarter, which is the order in which they are joined. */
    private final int[] blocks = new int[MAX_STREAMS * RESULT_BLOCKS];

    private final int[] positions = new int[MAX_STREAMS];

    StreamMover(BranchTable branches, Squares squares) {
        this.branches = branches;
        this.squares = squares;
    }

    /** Writes the result of each chosen node that is not empty into {@code results}, and replaces the node with 0. */
    void move(int[] nodes, boolean[] chosen, Velocity velocity, int[] results) {
        // Where the node's top-left block ends up, counted from the result's top-left block.
        int x = BLOCKS_PER_ROW / 4 * velocity.dx / Velocity.PERIOD - BLOCKS_PER_ROW / 4;
        int y = BLOCKS_PER_ROW / 4 * velocity.dy / Velocity.PERIOD - BLOCKS_PER_ROW / 4;
        int count = 0;
        for (int i = 0; i < nodes.length; i++) {
            if (chosen[i] && nodes[i] != 0) {
                Arrays.fill(blocks, count * RESULT_BLOCKS, (count + 1) * RESULT_BLOCKS, 0);
                listBlocks(nodes[i], BLOCKS_PER_ROW, x, y, count * RESULT_BLOCKS);
                nodes[i] = 0;
                positions[count++] = i;
            }
            if (count == MAX_STREAMS || (count > 0 && i == nodes.length - 1)) {
                for (int each = RESULT_BLOCKS / 4; each > 0; each /= 4) {
                    squares.join(blocks, each * count);
                }
                for (int stream = 0; stream < count; stream++) {
                    results[positions[stream]] = blocks[stream];
                }
                count = 0;
            }
        }
    }

    /** Writes those blocks of a node that lie in the result. The node is this many blocks wide, and starts at (x, y). */
    private void listBlocks(int node, int width, int x, int y, int at) {
        int half = width / 2;
        for (int i = 0; i < 4; i++) {
            int quarter = branches.get(node, i);
            int left = x + (i & 1) * half;
            int top = y + (i >> 1) * half;
            if (quarter != 0 && Math.min(left, top) + half > 0 && Math.max(left, top) < RESULT_BLOCKS_PER_ROW) {
                if (half == 1) {
                    blocks[at + (spread(left) | spread(top) << 1)] = quarter;
                } else {
                    listBlocks(quarter, half, left, top, at);
                }
            }
        }
    }

    /** Puts a zero between each two of a number's three bits. */
    private static int spread(int bits) {
        return (bits & 1) | (bits & 2) << 1 | (bits & 4) << 2;
    }
}
