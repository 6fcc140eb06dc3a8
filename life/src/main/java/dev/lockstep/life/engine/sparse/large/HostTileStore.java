package dev.lockstep.life.engine.sparse.large;

import dev.lockstep.life.engine.Job;
import dev.lockstep.life.kernel.cpu.RangeKernel;
import dev.lockstep.life.kernel.cpu.RangeWindow;
import dev.lockstep.life.rule.Symmetry;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.host.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicBoolean;

/** Keeps tiles on the Java heap, and steps them on the CPU's threads. */
final class HostTileStore implements LargeTileStore {
    private static final int MIN_WINDOW = 512;

    /** With fewer cells to step than this for each thread, waking a thread takes longer than it saves. */
    private static final long CELLS_PER_THREAD = 1 << 19;

    private final Job job;
    private final long heapLimit;
    private final int range;
    private final int planes;
    private final int side;
    private final int rowWords;
    private final int haloWords;
    private final RangeWindow[] windows;

    /** The two copies of each slot. */
    private final List<long[][]> slots = new ArrayList<>();

    HostTileStore(Job job, OptionalInt bits) {
        this.job = job;
        heapLimit = job.heapLimit();
        range = job.transition().range();
        planes = job.transition().planes();
        var kernel = new RangeKernel(job.transition(), bits);
        side = LargeTileStore.sideFor(range, Math.max(MIN_WINDOW, kernel.minWords() * Long.SIZE));
        rowWords = side / Long.SIZE;
        haloWords = RangeKernel.haloWords(range);
        windows = new RangeWindow[job.workers().threads()];
        Arrays.setAll(windows, _ -> new RangeWindow(kernel));
    }

    @Override
    public int side() {
        return side;
    }

    @Override
    public void requireRoom(double tiles) {
        if (bytesFor(tiles) > heapLimit) {
            throw job.outOfMemory("sparse", heapLimit);
        }
    }

    @Override
    public long bytes() {
        return (long) bytesFor(slots.size());
    }

    private double bytesFor(double tiles) {
        return 2 * tiles * planes * side * side / Byte.SIZE
                + Math.min(tiles, windows.length) * RangeWindow.bytes(rowWords, side, range, planes);
    }

    @Override
    public void addSlot(int slot) {
        requireRoom(slot + 1);
        slots.add(new long[2][planes * side * rowWords]);
    }

    @Override
    public void write(int slot, long[] cells) {
        slots.get(slot)[0] = cells;
    }

    @Override
    public long[] read(int slot, int copy) {
        return slots.get(slot)[copy];
    }

    @Override
    public boolean step(List<Task> tasks, int copy, int phase, boolean odd, Monitor monitor) {
        long cells = 0;
        for (Task task : tasks) {
            cells += (task.area().width() + 2L * range) * (task.area().height() + 2 * range);
        }
        var cancelled = new AtomicBoolean();
        new Workers(Math.clamp(cells / CELLS_PER_THREAD, 1, windows.length)).forEach(tasks.size(), (worker, index) -> {
            if (monitor.cancelled()) {
                cancelled.set(true);
            } else {
                step(tasks.get(index), windows[worker], copy, phase, odd);
            }
        });
        return !cancelled.get();
    }

    private void step(Task task, RangeWindow window, int copy, int phase, boolean odd) {
        TileArea area = task.area();
        window.resize(Math.ceilDiv(area.width(), Long.SIZE) + 2 * haloWords, area.height());
        for (int plane = 0; plane < planes; plane++) {
            Arrays.fill(
                    window.words(),
                    window.stateIndex(-range, plane),
                    window.stateIndex(area.height() + range, plane),
                    0);
            for (Patch patch : task.patches()) {
                long[] source = read(patch.slot(), copy);
                if (patch.turn().equals(Symmetry.IDENTITY)) {
                    copyRows(patch, source, plane, window, area);
                } else {
                    copyCells(patch, source, plane, window, area);
                }
            }
        }
        window.step(phase, odd);
        for (int plane = 0; plane < planes; plane++) {
            task.tile().changed =
                    task.tile().changed.union(writeBack(window, area, plane, read(task.tile().slot, 1 - copy)));
        }
    }

    /** Copies a patch that is only moved, a column of words at a time. */
    private void copyRows(Patch patch, long[] source, int plane, RangeWindow window, TileArea stepped) {
        long[] words = window.words();
        TileArea area = patch.area();
        int firstRow = window.stateIndex(area.top() - stepped.top(), plane);
        int pitch = window.rowWords();
        for (int done = 0; done < area.width(); ) {
            int fromX = patch.fromX() + done;
            int toX = haloWords * Long.SIZE + area.left() - stepped.left() + done;
            int count = Math.min(area.width() - done, Long.SIZE - Math.max(fromX % Long.SIZE, toX % Long.SIZE));
            long mask = (-1L >>> -count) << toX;
            int from = (plane * side + patch.fromY()) * rowWords + fromX / Long.SIZE;
            int to = firstRow + toX / Long.SIZE;
            for (int row = area.height(); row > 0; row--, from += rowWords, to += pitch) {
                words[to] |= Long.rotateLeft(source[from], toX - fromX) & mask;
            }
            done += count;
        }
    }

    /** Copies a patch that is mirrored or turned. */
    private void copyCells(Patch patch, long[] source, int plane, RangeWindow window, TileArea stepped) {
        TileArea area = patch.area();
        for (int y = 0; y < area.height(); y++) {
            int row = window.stateIndex(area.top() - stepped.top() + y, plane) + haloWords;
            for (int x = 0; x < area.width(); x++) {
                int fromX = patch.fromX() + patch.turn().x(x, y);
                int fromY = patch.fromY() + patch.turn().y(x, y);
                long bit = source[(plane * side + fromY) * rowWords + fromX / Long.SIZE] >>> fromX & 1;
                int toX = area.left() - stepped.left() + x;
                window.words()[row + Math.floorDiv(toX, Long.SIZE)] |= bit << toX;
            }
        }
    }

    /** Writes one plane of a window's next states to a copy, and returns where that changed it. */
    private TileArea writeBack(RangeWindow window, TileArea area, int plane, long[] target) {
        long[] words = window.words();
        int pitch = window.rowWords();
        TileArea changed = TileArea.NONE;
        for (int x = area.left(); x < area.right(); x += Long.SIZE) {
            long mask = -1L >>> -Math.min(Long.SIZE, area.right() - x);
            int from = window.nextIndex(0, plane) + haloWords + (x - area.left()) / Long.SIZE;
            int to = (plane * side + area.top()) * rowWords + x / Long.SIZE;
            long columns = 0;
            int first = Integer.MAX_VALUE;
            int last = 0;
            for (int row = area.top(); row < area.bottom(); row++, from += pitch, to += rowWords) {
                long difference = (words[from] ^ target[to]) & mask;
                target[to] ^= difference;
                columns |= difference;
                first = Math.min(first, difference == 0 ? Integer.MAX_VALUE : row);
                last = Math.max(last, difference == 0 ? 0 : row);
            }
            if (columns != 0) {
                changed = changed.union(TileArea.ofBits(x / Long.SIZE, first, columns))
                        .union(TileArea.ofBits(x / Long.SIZE, last, columns));
            }
        }
        return changed;
    }

    /** Does nothing: the tiles are on the heap, and are freed with this object. */
    @Override
    public void close() {}
}
