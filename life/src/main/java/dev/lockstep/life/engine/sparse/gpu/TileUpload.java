package dev.lockstep.life.engine.sparse.gpu;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Node;
import dev.lockstep.life.engine.sparse.gpu.TilePool.Block;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Writes a tree that is in step with the lattice into copy 0 of the first tiles of a block, a load at a time. */
final class TileUpload {
    /** The host memory that a trip to or from the card takes. */
    static final int LOAD_BYTES = 8 << 20;

    private final TileShape shape;
    private final Stream stream;
    private final Block block;
    private final MemorySegment load;
    private long filled;
    private long sent;

    private TileUpload(TileShape shape, Stream stream, Block block, MemorySegment load) {
        this.shape = shape;
        this.stream = stream;
        this.block = block;
        this.load = load;
    }

    static void write(Node root, TileLattice lattice, Stream stream, Block block) {
        TileShape shape = lattice.shape();
        try (var arena = Arena.ofConfined()) {
            long tiles = Math.min(block.tiles(), LOAD_BYTES / shape.bytes());
            var upload = new TileUpload(shape, stream, block, arena.allocate(tiles * shape.bytes(), Long.BYTES));
            upload.visit(root, lattice.level() - shape.level(), 0, 0);
            upload.flush();
        }
    }

    private void visit(Node node, int height, long column, long row) {
        if (node.isEmpty()) {
            return;
        }
        if (height > 0) {
            for (int i = 0; i < 4; i++) {
                visit(node.quarter(i), height - 1, 2 * column + i % 2, 2 * row + i / 2);
            }
            return;
        }
        load.set(JAVA_LONG, filled + shape.keyOffset(), ~(row << Integer.SIZE | column));
        paint(node, 0, 0);
        filled += shape.bytes();
        if (filled == load.byteSize()) {
            flush();
        }
    }

    private void paint(Node node, int x, int y) {
        if (node instanceof Leaf leaf) {
            for (int plane = 0; plane < leaf.planes(); plane++) {
                for (int row = 0; row < Leaf.SIDE; row++) {
                    load.set(JAVA_LONG, filled + shape.offset(plane, x, y + row), leaf.word(plane, row));
                }
            }
        } else if (!node.isEmpty()) {
            for (int i = 0; i < 4; i++) {
                paint(node.quarter(i), i % 2 * Leaf.SIDE, i / 2 * Leaf.SIDE);
            }
        }
    }

    private void flush() {
        if (filled > 0) {
            MemorySegment used = load.asSlice(0, filled);
            stream.upload(used, block.buffer(), sent);
            stream.synchronize();
            used.fill((byte) 0);
            sent += filled;
            filled = 0;
        }
    }
}
