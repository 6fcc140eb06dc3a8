package dev.lockstep.life.engine.sparse.gpu;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.lockstep.life.cells.Branch;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Node;
import dev.lockstep.life.engine.sparse.gpu.TilePool.Block;
import dev.lockstep.runtime.cuda.Stream;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;

/** Reads one copy of every tile of a pool into a tree, a load at a time. */
record TileDownload(TileLattice lattice, Stream stream, Workers workers, int copy) {
    private static final int TILES_IN_A_TASK = 64;

    private record Placed(long column, long row, Node node) {}

    Cells read(TilePool pool) {
        int bytes = lattice.shape().bytes();
        int loadTiles = Math.min(pool.capacity(), TileUpload.LOAD_BYTES / bytes);
        var tiles = new ArrayList<Placed>();
        try (var arena = Arena.ofShared()) {
            MemorySegment load = arena.allocate((long) loadTiles * bytes, Long.BYTES);
            for (Block block : pool.blocks()) {
                for (int first = 0; first < block.tiles(); first += loadTiles) {
                    int count = Math.min(loadTiles, block.tiles() - first);
                    stream.download(block.buffer(), (long) first * bytes, load.asSlice(0, (long) count * bytes));
                    stream.synchronize();
                    tiles.addAll(unpack(load, count));
                }
            }
        }
        return tiles.isEmpty() ? Cells.EMPTY : assemble(tiles);
    }

    private List<Placed> unpack(MemorySegment load, int count) {
        TileShape shape = lattice.shape();
        Placed[] tiles = new Placed[count];
        workers.forEach(Math.ceilDiv(count, TILES_IN_A_TASK), (_, task) -> {
            for (int i = task * TILES_IN_A_TASK; i < Math.min(count, (task + 1) * TILES_IN_A_TASK); i++) {
                long start = (long) i * shape.bytes();
                long key = load.get(JAVA_LONG, start + shape.keyOffset());
                Node node = key == 0 ? Node.EMPTY : node(load.asSlice(start + (long) copy * shape.copyBytes()));
                tiles[i] = new Placed(~key & 0xFFFFFFFFL, ~key >>> Integer.SIZE, node);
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

    /** The smallest tree whose corner is that of the box around the tiles. */
    private Cells assemble(List<Placed> tiles) {
        LongSummaryStatistics columns = tiles.stream().mapToLong(Placed::column).summaryStatistics();
        LongSummaryStatistics rows = tiles.stream().mapToLong(Placed::row).summaryStatistics();
        long farthest = Math.max(columns.getMax() - columns.getMin(), rows.getMax() - rows.getMin());
        int height = Long.SIZE - Long.numberOfLeadingZeros(farthest);
        int level = lattice.shape().level();
        return new Cells(
                gather(tiles, height, columns.getMin(), rows.getMin()),
                level + height,
                lattice.left().add(BigInteger.valueOf(columns.getMin() << level)),
                lattice.top().add(BigInteger.valueOf(rows.getMin() << level)));
    }

    private static Node gather(List<Placed> tiles, int height, long column, long row) {
        if (tiles.isEmpty() || height == 0) {
            return tiles.isEmpty() ? Node.EMPTY : tiles.getFirst().node;
        }
        long half = 1L << (height - 1);
        List<List<Placed>> parts = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Placed tile : tiles) {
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
