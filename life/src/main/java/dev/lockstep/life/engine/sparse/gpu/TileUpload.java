package dev.lockstep.life.engine.sparse.gpu;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Node;
import dev.lockstep.life.engine.sparse.gpu.TilePool.Chunk;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Uploads a quadtree into copy 0 of the first tiles of a chunk, through a host buffer of limited size. The tree must be
 * aligned with the lattice.
 */
final class TileUpload {
    /** The size of the host buffer for an upload or a download. */
    static final int BUFFER_BYTES = 8 << 20;

    private final TileShape shape;
    private final Stream stream;
    private final Chunk chunk;
    private final MemorySegment hostBuffer;
    private long filled;
    private long sent;

    private TileUpload(TileShape shape, Stream stream, Chunk chunk, MemorySegment hostBuffer) {
        this.shape = shape;
        this.stream = stream;
        this.chunk = chunk;
        this.hostBuffer = hostBuffer;
    }

    static void write(Node root, TileLattice lattice, Stream stream, Chunk chunk) {
        TileShape shape = lattice.shape();
        try (var arena = Arena.ofConfined()) {
            long tiles = Math.min(chunk.tiles(), BUFFER_BYTES / shape.bytes());
            var upload = new TileUpload(shape, stream, chunk, arena.allocate(tiles * shape.bytes(), Long.BYTES));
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
        hostBuffer.set(JAVA_LONG, filled + shape.keyOffset(), ~(row << Integer.SIZE | column));
        paint(node, 0, 0);
        filled += shape.bytes();
        if (filled == hostBuffer.byteSize()) {
            flush();
        }
    }

    private void paint(Node node, int x, int y) {
        if (node instanceof Leaf leaf) {
            for (int plane = 0; plane < leaf.planes(); plane++) {
                for (int row = 0; row < Leaf.SIDE; row++) {
                    hostBuffer.set(JAVA_LONG, filled + shape.offset(plane, x, y + row), leaf.word(plane, row));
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
            MemorySegment used = hostBuffer.asSlice(0, filled);
            stream.upload(used, chunk.buffer(), sent);
            stream.synchronize();
            used.fill((byte) 0);
            sent += filled;
            filled = 0;
        }
    }
}
