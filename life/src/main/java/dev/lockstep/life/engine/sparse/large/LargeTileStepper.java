package dev.lockstep.life.engine.sparse.large;

import dev.lockstep.life.Box;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.CellsBuilder;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.LeafCount;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.SoupFiller;
import dev.lockstep.life.engine.TiledStepper;
import dev.lockstep.life.kernel.cpu.RangeKernel;
import dev.lockstep.life.kernel.gpu.RangeShape;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.host.HostMemory;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The sparse engine with large tiles, which runs on any grid and on either device. */
public final class LargeTileStepper implements TiledStepper {
    /** A pattern of up to 2^this cells across keeps its coordinates within a {@code long}, however much it grows. */
    private static final int MAX_SIDE_BITS = 60;

    private static final long PROGRESS_NANOS = 10_000_000;

    /** Cells around which the next pass must step. */
    private record Change(LargeTile tile, TileArea area) {}

    private final Job job;
    private final LargeTileStore store;
    private final LargeTileMap map;
    private final int side;
    private final int planes;

    /** The position in the pattern of the top-left cell of tile (0, 0). */
    private final BigInteger left;

    private final BigInteger top;

    /** Waking may need more tiles than there is room for. So it waits for the next pass, and leaves a generation whole. */
    private final List<Change> changes = new ArrayList<>();

    /** The first cells. The other copy starts out empty, and not as their parent, so the second pass steps them again. */
    private final List<Change> firstCells = new ArrayList<>();

    private long done;
    private long activeCells;

    private LargeTileStepper(Job job, LargeTileStore store) {
        this.job = job.withoutStart();
        this.store = store;
        side = store.side();
        planes = job.transition().planes();
        Topology grid = job.topology();
        map = new LargeTileMap(store, grid, job.transition().range());
        try {
            if (job.start() instanceof InitialState.Random random) {
                double area = (double) random.soup().width() * random.soup().height();
                store.requireRoom(
                        area * Math.min(1.0 / side / side, random.soup().density() / 2));
            }
            Cells cells = SoupFiller.firstCells(job);
            Box box = cells.summary().box().orElse(Box.of(0, 0, 1, 1));
            if (box.width().max(box.height()).bitLength() > MAX_SIDE_BITS) {
                throw new UnavailableException(
                        "the pattern is more than 2^" + MAX_SIDE_BITS + " cells across, which is too wide for tiles");
            }
            // On the plane, a small pattern starts in the middle of a tile.
            BigInteger half = BigInteger.valueOf(side / 2 & -Leaf.SIDE);
            left = grid.width() == 0 ? box.x().subtract(half) : BigInteger.valueOf(grid.left());
            top = grid.height() == 0 ? box.y().subtract(half) : BigInteger.valueOf(grid.top());
            load(cells, box);
        } catch (RuntimeException | Error e) {
            store.close();
            throw e;
        }
    }

    /** Loads a job on the CPU. If {@code bits} is present, it uses vectors of that width whatever the job and the CPU. */
    public static LargeTileStepper onCpu(Job job, OptionalInt bits) {
        return new LargeTileStepper(job, new HostTileStore(job.withoutStart(), bits));
    }

    /** Loads a job on a GPU. If {@code forced} is present, the kernels have that shape. */
    public static LargeTileStepper onGpu(Gpu gpu, Job job, Optional<RangeShape> forced) {
        return new LargeTileStepper(job, new GpuTileStore(gpu, job.withoutStart(), forced));
    }

    /** Whether this engine supports a job's rule. It supports every grid. */
    public static boolean supports(Job job) {
        return RangeKernel.serves(job.transition());
    }

    private void load(Cells cells, Box box) {
        // A tree with shared nodes can hold far more tiles than memory does, so count first.
        int leavesAcross = side / Leaf.SIDE + 1;
        store.requireRoom(LeafCount.of(cells).total() / leavesAcross / leavesAcross);
        long boxX = box.x().subtract(left).longValueExact();
        long boxY = box.y().subtract(top).longValueExact();
        var loaded = new HashMap<LargeTile.Key, long[]>();
        cells.forEachLeaf(box, (x, y, leaf) -> {
            for (int plane = 0; plane < leaf.planes(); plane++) {
                for (int row = 0; row < Leaf.SIDE; row++) {
                    long bits = leaf.word(plane, row);
                    long word = (boxX + x) >> Leaf.LEVEL;
                    or(loaded, word, boxY + y + row, plane, bits << (boxX + x));
                    or(loaded, word + 1, boxY + y + row, plane, bits >>> 1 >>> ~(boxX + x));
                }
            }
        });
        loaded.forEach((key, words) -> {
            LargeTile tile = map.at(key);
            TileArea occupied = TileArea.NONE;
            for (int i = 0; i < words.length; i++) {
                if (words[i] != 0) {
                    occupied = occupied.union(TileArea.ofBits(i % rowWords(), i / rowWords() % side, words[i]));
                }
            }
            store.write(tile.slot, words);
            firstCells.add(new Change(tile, occupied));
            activeCells += (long) occupied.width() * occupied.height();
        });
        changes.addAll(firstCells);
    }

    private void or(Map<LargeTile.Key, long[]> loaded, long word, long y, int plane, long bits) {
        if (bits != 0) {
            long[] words = loaded.computeIfAbsent(
                    new LargeTile.Key(Math.floorDiv(word, rowWords()), Math.floorDiv(y, side)), _ -> {
                        store.requireRoom(loaded.size() + 1);
                        HostMemory.requireHeap(
                                "the pattern's tiles", (loaded.size() + 1L) * planes * side * side / Byte.SIZE);
                        return new long[planes * side * rowWords()];
                    });
            words[(plane * side + Math.floorMod(y, side)) * rowWords() + Math.floorMod(word, rowWords())] |= bits;
        }
    }

    private int rowWords() {
        return side / Long.SIZE;
    }

    @Override
    public void prepare(long generations) {
        for (int i = 0; i < Math.min(generations, job.transition().phases()); i++) {
            store.prepare(job.phaseAfter(done + i));
        }
    }

    @Override
    public void advance(long generations, Monitor monitor) {
        long end = done + generations;
        long nextReport = System.nanoTime() + PROGRESS_NANOS;
        while (done < end && !monitor.cancelled()) {
            if (changes.isEmpty()) {
                done = end;
            } else if (!pass(monitor)) {
                break;
            }
            if (done == end || System.nanoTime() - nextReport > 0) {
                monitor.progress(1 - (double) (end - done) / generations);
                nextReport = System.nanoTime() + PROGRESS_NANOS;
            }
        }
    }

    private boolean pass(Monitor monitor) {
        changes.forEach(change -> map.wakeAround(change.tile, change.area));
        map.sweepIfDue();
        if (!store.step(map.tasks(), copy(), job.phaseAfter(done), left.add(top).testBit(0), monitor)) {
            return false;
        }
        changes.clear();
        changes.addAll(firstCells);
        firstCells.clear();
        activeCells = 0;
        for (LargeTile tile : map.awake()) {
            activeCells += (long) tile.awake.width() * tile.awake.height();
            if (!tile.changed.isEmpty()) {
                changes.add(new Change(tile, tile.changed));
                tile.changed = TileArea.NONE;
            }
        }
        map.sleepAll();
        done++;
        return true;
    }

    private int copy() {
        return (int) (done % 2);
    }

    @Override
    public long generations() {
        return done;
    }

    @Override
    public long activeCells() {
        return changes.isEmpty() ? 0 : activeCells;
    }

    @Override
    public long heldCells() {
        return (long) map.all().size() * side * side;
    }

    @Override
    public long bytes() {
        return store.bytes();
    }

    @Override
    public Summary summary() {
        return snapshot().summary();
    }

    @Override
    public Cells snapshot() {
        var builder = new CellsBuilder();
        for (LargeTile tile : map.all()) {
            long[] words = store.read(tile.slot, copy());
            // Going down a column of words stays in one leaf for 64 rows.
            for (int column = 0; column < rowWords(); column++) {
                for (int row = 0; row < planes * side; row++) {
                    long bits = words[row * rowWords() + column];
                    if (bits != 0) {
                        long y = tile.key.row() * side + row % side;
                        builder.or(tile.key.column() * rowWords() + column, y, row / side, bits);
                    }
                }
            }
        }
        return builder.build().translate(left, top);
    }

    @Override
    public void close() {
        store.close();
    }
}
