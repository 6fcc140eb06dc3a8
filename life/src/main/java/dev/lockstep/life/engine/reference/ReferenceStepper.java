package dev.lockstep.life.engine.reference;

import static dev.lockstep.life.engine.reference.ByteCells.SIDE;

import dev.lockstep.life.Box;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.CellsBuilder;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.reference.EdgeLookup.Point;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.random.Philox;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.HostMemory;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The reference engine. It steps one cell at a time, straight from the rule's definition, on any grid. */
public final class ReferenceStepper implements Stepper {
    private static final int MAX_SIDE_BITS = 60;
    private static final int TILES_PER_TASK = 64;

    private final Job job;
    private final EdgeLookup grid;
    private final int range;

    /** The position in the pattern of cell (0, 0) of {@link #cells}. */
    private final BigInteger left;

    private final BigInteger top;

    private ByteCells cells = new ByteCells();
    private long done;

    public ReferenceStepper(Job job) {
        this.job = job;
        this.grid = new EdgeLookup(job.topology());
        this.range = job.transition().range();
        Box box = switch (job.start()) {
            case InitialState.Given(Cells given) -> given.summary().box().orElse(Box.of(0, 0, 1, 1));
            case InitialState.Random random ->
                Box.of(
                        random.left(),
                        random.top(),
                        random.soup().width(),
                        random.soup().height());
        };
        if (box.width().max(box.height()).bitLength() > MAX_SIDE_BITS) {
            throw new UnavailableException("the pattern is more than 2^" + MAX_SIDE_BITS
                    + " cells across, which is too wide for the reference engine");
        }
        Topology topology = job.topology();
        left = topology.width() == 0 ? box.x() : BigInteger.valueOf(topology.left());
        top = topology.height() == 0 ? box.y() : BigInteger.valueOf(topology.top());
        long x = box.x().subtract(left).longValueExact();
        long y = box.y().subtract(top).longValueExact();
        switch (job.start()) {
            case InitialState.Given(Cells given) -> load(given, box, x, y);
            case InitialState.Random random -> fill(random, x, y);
        }
    }

    private void load(Cells given, Box box, long boxX, long boxY) {
        // A tree with shared nodes can hold far more cells than memory does, so count them before walking it.
        requireRoom(given.summary().population().doubleValue() / (SIDE * SIDE));
        given.forEachLeaf(box, (leafX, leafY, leaf) -> {
            for (int y = 0; y < Leaf.SIDE; y++) {
                for (long rest = leaf.occupied(y); rest != 0; rest &= rest - 1) {
                    int x = Long.numberOfTrailingZeros(rest);
                    cells.set(boxX + leafX + x, boxY + leafY + y, leaf.state(x, y));
                }
            }
            requireRoom(cells.tiles.size());
        });
    }

    private void fill(InitialState.Random random, long soupX, long soupY) {
        requireRoom(Math.ceil((double) random.soup().width() / SIDE)
                * Math.ceil((double) random.soup().height() / SIDE));
        int[][] digits = new int[Integer.SIZE / 4][4];
        for (int y = 0; y < random.soup().height(); y++) {
            for (int x = 0; x < random.soup().width(); x++) {
                for (int block = 0; x % Integer.SIZE == 0 && block < digits.length; block++) {
                    Philox.generate(random.soup().seed(), x / Integer.SIZE, y, block, 0, digits[block]);
                }
                long number = 0;
                for (int digit = 0; digit < Integer.SIZE; digit++) {
                    number = 2 * number + (digits[digit / 4][digit % 4] >>> (x % Integer.SIZE) & 1);
                }
                if (number < random.threshold()) {
                    cells.set(soupX + x, soupY + y, 1);
                }
            }
        }
    }

    /** Checks that two generations of this many tiles fit in memory. */
    private void requireRoom(double tiles) {
        long bytes = (long) (2 * tiles * ByteCells.TILE_BYTES);
        long cap = Math.min(job.budget().memory(), Runtime.getRuntime().maxMemory());
        if (bytes > cap) {
            boolean capped = cap == job.budget().memory();
            throw new UnavailableException(
                    "the reference engine needs " + HostMemory.describe(bytes) + " for " + job.describe() + ", but "
                            + (capped ? "the limit" : "the Java heap") + " allows " + HostMemory.describe(cap),
                    new UnavailableException.Shortage(bytes, cap),
                    null,
                    capped ? Remedy.RAISE_MEMORY_LIMIT : Remedy.RAISE_JAVA_HEAP);
        }
    }

    @Override
    public void advance(long generations, Monitor monitor) {
        long end = done + generations;
        while (done < end && !monitor.cancelled() && step(monitor)) {
            done = cells.tiles.isEmpty() ? end : done + 1;
            monitor.progress(1 - (double) (end - done) / generations);
        }
    }

    @Override
    public long generations() {
        return done;
    }

    private boolean step(Monitor monitor) {
        List<Point> corners = List.copyOf(tilesThatCanLive());
        requireRoom(corners.size());
        byte[][] tiles = new byte[corners.size()][];
        int tasks = Math.ceilDiv(corners.size(), TILES_PER_TASK);
        job.workers().forEach(tasks, (_, task) -> {
            for (int i = task; i < tiles.length && !monitor.cancelled(); i += tasks) {
                tiles[i] = nextTile(corners.get(i));
            }
        });
        var next = new ByteCells();
        for (int i = 0; i < tiles.length; i++) {
            if (tiles[i] == null) {
                return false;
            }
            if (tiles[i].length > 0) {
                next.tiles.put(corners.get(i), tiles[i]);
            }
        }
        cells = next;
        return true;
    }

    /** Empty space stays empty, so only tiles that hold a cell or one of its neighbours need stepping. */
    private Set<Point> tilesThatCanLive() {
        var corners = new HashSet<>(cells.tiles.keySet());
        cells.tiles.forEach((corner, tile) -> {
            int columns = grid.columnsOfTile(corner);
            int rows = grid.rowsOfTile(corner);
            for (int y = 0; y < rows; y++) {
                boolean nearTopOrBottom = y < range || y >= rows - range;
                for (int x = 0; x < columns; x++) {
                    // Only a cell within the rule's range of the tile's border has neighbours elsewhere.
                    if ((nearTopOrBottom || x < range || x >= columns - range) && tile[y * SIDE + x] != 0) {
                        addNeighbours(corner, corner.x() + x, corner.y() + y, corners);
                    }
                }
            }
        });
        return corners;
    }

    private void addNeighbours(Point own, long x, long y, Set<Point> corners) {
        for (int dy = -range; dy <= range; dy++) {
            for (int dx = -range; dx <= range; dx++) {
                Point neighbour = grid.resolve(x + dx, y + dy);
                Point corner = neighbour == null ? own : ByteCells.corner(neighbour.x(), neighbour.y());
                if (!corner.equals(own)) {
                    corners.add(corner);
                }
            }
        }
    }

    /** Returns a tile's next states, or an empty array if they are all 0. */
    private byte[] nextTile(Point corner) {
        int columns = grid.columnsOfTile(corner);
        int rows = grid.rowsOfTile(corner);
        int[][] window = window(corner, columns, rows);
        Transition transition = job.transition();
        int phase = job.phaseAfter(done);
        long parity = left.add(top).longValue() + corner.x() + corner.y();
        byte[] next = new byte[SIDE * SIDE];
        boolean empty = true;
        for (int y = 0; y < rows; y++) {
            for (int x = 0; x < columns; x++) {
                Transition own = (parity + x + y) % 2 == 0 ? transition : transition.onOddCells();
                int state = own.next(phase, window, x + range, y + range);
                next[y * SIDE + x] = (byte) state;
                empty &= state == 0;
            }
        }
        return empty ? new byte[0] : next;
    }

    /** Copies the states of the part of a tile that is on the grid, with a halo as wide as the rule's range. */
    private int[][] window(Point corner, int columns, int rows) {
        byte[] tile = cells.tiles.get(corner);
        int[][] window = new int[rows + 2 * range][];
        for (int y = -range; y < rows + range; y++) {
            int[] row = new int[SIDE + 2 * range];
            for (int x = -range; x < columns + range; x++) {
                if (x < 0 || x >= columns || y < 0 || y >= rows) {
                    Point cell = grid.resolve(corner.x() + x, corner.y() + y);
                    row[x + range] = cell == null ? 0 : cells.get(cell.x(), cell.y());
                } else if (tile != null) {
                    row[x + range] = Byte.toUnsignedInt(tile[y * SIDE + x]);
                }
            }
            window[y + range] = row;
        }
        return window;
    }

    @Override
    public Summary summary() {
        return snapshot().summary();
    }

    @Override
    public Cells snapshot() {
        var builder = new CellsBuilder();
        cells.forEach(builder::set);
        return builder.build().translate(left, top);
    }

    @Override
    public void close() {
        cells = new ByteCells();
    }
}
