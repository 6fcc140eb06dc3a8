package dev.lockstep.life.engine.sparse.gpu;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.lockstep.life.cells.Branch;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Node;
import dev.lockstep.life.engine.sparse.gpu.TilePool.Chunk;
import dev.lockstep.runtime.cuda.Stream;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;

/**
 * Downloads one of the two copies of every tile in a pool, through a host buffer of limited size, and builds a quadtree
 * of them.
 */
record TileDownload(TileLattice lattice, Stream stream, Workers workers, int copy) {
    private static final int TILES_PER_TASK = 64;

    private record PlacedTile(long column, long row, Node node) {}

    Cells read(TilePool pool) {
        int bytes = lattice.shape().bytes();
        int bufferTiles = Math.min(pool.capacity(), TileUpload.BUFFER_BYTES / bytes);
        var tiles = new ArrayList<PlacedTile>();
        try (var arena = Arena.ofShared()) {
            MemorySegment buffer = arena.allocate((long) bufferTiles * bytes, Long.BYTES);
            for (Chunk chunk : pool.chunks()) {
                for (int first = 0; first < chunk.tiles(); first += bufferTiles) {
                    int count = Math.min(bufferTiles, chunk.tiles() - first);
                    stream.download(chunk.buffer(), (long) first * bytes, buffer.asSlice(0, (long) count * bytes));
                    stream.synchronize();
                    tiles.addAll(unpack(buffer, count));
                }
            }
        }
        return tiles.isEmpty() ? Cells.EMPTY : assemble(tiles);
    }

    private List<PlacedTile> unpack(MemorySegment buffer, int count) {
        TileShape shape = lattice.shape();
        PlacedTile[] tiles = new PlacedTile[count];
        workers.forEach(Math.ceilDiv(count, TILES_PER_TASK), (_, task) -> {
            for (int i = task * TILES_PER_TASK; i < Math.min(count, (task + 1) * TILES_PER_TASK); i++) {
                long start = (long) i * shape.bytes();
                long key = buffer.get(JAVA_LONG, start + shape.keyOffset());
                Node node = key == 0 ? Node.EMPTY : node(buffer.asSlice(start + (long) copy * shape.copyBytes()));
                tiles[i] = new PlacedTile(~key & 0xFFFFFFFFL, ~key >>> Integer.SIZE, node);
            }
        });
        return Arrays.stream(tiles).filter(tile -> !tile.node.isEmpty()).toList();
    }

    private Node node(MemorySegment cells) {
        int half = Leaf.SIDE;
        return lattice.shape().level() == Leaf.LEVEL
                ? leaf(cells, 0, 0)
                : Branch.of(leaf(cells, 0, 0), leaf(cells, half, 0), leaf(cells, 0, half), leaf(cells, half, half));
    }

    private Node leaf(MemorySegment cells, int x, int y) {
        TileShape shape = lattice.shape();
        long[] words = new long[shape.planes() * Leaf.SIDE];
        for (int i = 0; i < words.length; i++) {
            words[i] = cells.get(JAVA_LONG, shape.offset(i / Leaf.SIDE, x, y + i % Leaf.SIDE));
        }
        return Leaf.of(words);
    }

    /** Builds the smallest tree whose top-left corner is that of the tiles' bounding box. */
    private Cells assemble(List<PlacedTile> tiles) {
        LongSummaryStatistics columns =
                tiles.stream().mapToLong(PlacedTile::column).summaryStatistics();
        LongSummaryStatistics rows = tiles.stream().mapToLong(PlacedTile::row).summaryStatistics();
        long farthest = Math.max(columns.getMax() - columns.getMin(), rows.getMax() - rows.getMin());
        int height = Long.SIZE - Long.numberOfLeadingZeros(farthest);
        int level = lattice.shape().level();
        return new Cells(
                gather(tiles, height, columns.getMin(), rows.getMin()),
                level + height,
                lattice.left().add(BigInteger.valueOf(columns.getMin() << level)),
                lattice.top().add(BigInteger.valueOf(rows.getMin() << level)));
    }

    private static Node gather(List<PlacedTile> tiles, int height, long column, long row) {
        if (tiles.isEmpty() || height == 0) {
            return tiles.isEmpty() ? Node.EMPTY : tiles.getFirst().node;
        }
        long half = 1L << (height - 1);
        List<List<PlacedTile>> parts =
                List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (PlacedTile tile : tiles) {
            parts.get((tile.row < row + half ? 0 : 2) + (tile.column < column + half ? 0 : 1))
                    .add(tile);
        }
        return Branch.of(
                gather(parts.get(0), height - 1, column, row),
                gather(parts.get(1), height - 1, column + half, row),
                gather(parts.get(2), height - 1, column, row + half),
                gather(parts.get(3), height - 1, column + half, row + half));
    }
}
