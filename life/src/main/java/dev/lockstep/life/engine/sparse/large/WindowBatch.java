package dev.lockstep.life.engine.sparse.large;

import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.sparse.large.LargeTileStore.Patch;
import dev.lockstep.life.engine.sparse.large.LargeTileStore.Task;
import dev.lockstep.life.kernel.gpu.KernelSources;
import dev.lockstep.life.kernel.gpu.RangePasses;
import dev.lockstep.life.kernel.gpu.RangePlan;
import dev.lockstep.life.kernel.gpu.RangeShape;
import dev.lockstep.life.rule.Symmetry;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import dev.lockstep.runtime.cuda.HostBuffer;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Steps a batch of tasks on a GPU, as one board. {@code windows.cu} describes that board, and the structs in the table. */
final class WindowBatch implements AutoCloseable {
    private static final int GROUP = Integer.SIZE;
    private static final int THREADS = 256;
    private static final int TASK_BYTES = 48;
    private static final int PATCH_BYTES = 48;

    /** The offset in a task of the bounds of what changed. */
    private static final int CHANGED_OFFSET = 32;

    /** A board of this many words across fills a GPU. A wider one would only take more memory. */
    private static final int MAX_BOARD_WORDS = 1 << 16;

    /** The kernels' shape is chosen for a board of this many groups. */
    private static final int USUAL_GROUPS = 4;

    /** The two boards and the scratch memory, with room for a number of groups. */
    private record Boards(
            int groups,
            DeviceBuffer from,
            DeviceBuffer to,
            @Nullable DeviceBuffer scratch) {}

    /** The table of tasks and patches, on the host and on the GPU. */
    private record Table(HostBuffer host, DeviceBuffer device) {}

    private final Gpu gpu;
    private final Stream stream;
    private final int side;
    private final int range;
    private final int planes;
    private final RangePlan plan;
    private final Map<Integer, RangePasses> passes = new HashMap<>();

    /** Each of these is closed and used again whenever what it owns must grow. */
    private final GpuResources boardMemory = new GpuResources();

    private final GpuResources tableMemory = new GpuResources();
    private @Nullable Boards boards;
    private @Nullable Table table;
    private @Nullable List<Kernel> copyKernels;

    WindowBatch(Gpu gpu, Stream stream, Job job, int side, Optional<RangeShape> forced) {
        this.gpu = gpu;
        this.stream = stream;
        this.side = side;
        range = job.transition().range();
        planes = job.transition().planes();
        plan = new RangePlan(job.transition(), (long) USUAL_GROUPS * windowWords(side), side, forced);
    }

    static KernelSource source(int side, int range, int planes) {
        return KernelSources.of(WindowBatch.class, "windows.cu")
                .with("SIDE", side)
                .with("PLANES", planes)
                .with("RANGE", range)
                .with("HALO", halo(range))
                .with("THREADS", THREADS);
    }

    private static int halo(int range) {
        return Math.ceilDiv(range, Integer.SIZE) * Integer.SIZE;
    }

    private int windowWords(int width) {
        return Math.ceilDiv(width, Integer.SIZE) * Integer.SIZE + 2 * halo(range);
    }

    /** The GPU memory that it has. */
    long bytes() {
        return boards == null ? 0 : bytesFor(boards.groups);
    }

    /** The GPU memory that it needs for one group. */
    long minBytes() {
        return bytesFor(1);
    }

    private long bytesFor(int groups) {
        return 2 * boardBytes(groups) + plan.scratchBytes((long) groups * windowWords(side), side);
    }

    private long boardBytes(int groups) {
        return (long) groups * windowWords(side) * (side + 2 * range + 1) * planes * Integer.BYTES;
    }

    /** Frees the boards, which are allocated again when they are needed. */
    void release() {
        boards = null;
        boardMemory.close();
    }

    /** Makes room for as many of the tasks at once as is worthwhile within a limit, and returns how many that is. */
    int reserve(int tasks, long maxBytes) {
        int wanted = Math.min(Math.ceilDiv(tasks, GROUP), MAX_BOARD_WORDS / windowWords(side));
        if (boards == null || boards.groups < wanted) {
            long room = Math.min(maxBytes, bytes() + gpu.freeMemory() / 2);
            int groups = Math.clamp(room / bytesFor(1), 1, wanted + wanted / 4);
            if (boards == null || groups > boards.groups) {
                release();
                long scratch = bytesFor(groups) - 2 * boardBytes(groups);
                boards = new Boards(
                        groups,
                        boardMemory.own(gpu.allocate(boardBytes(groups))),
                        boardMemory.own(gpu.allocate(boardBytes(groups))),
                        scratch == 0 ? null : boardMemory.own(gpu.allocate(scratch)));
            }
        }
        return boards.groups * GROUP;
    }

    RangePasses prepare(int phase) {
        copyKernels();
        return passes.computeIfAbsent(phase, _ -> new RangePasses(gpu, plan, phase));
    }

    /** Returns {@code gather} and {@code scatter}. */
    private List<Kernel> copyKernels() {
        if (copyKernels == null) {
            KernelSource source = source(side, range, planes);
            copyKernels = List.of(gpu.kernel(source, "gather"), gpu.kernel(source, "scatter"));
        }
        return copyKernels;
    }

    /** Steps no more tasks than were {@linkplain #reserve reserved}, given the addresses of each slot's two copies. */
    void step(List<Task> tasks, IntToLongFunction sources, IntToLongFunction targets, int phase, boolean odd) {
        Boards memory = Objects.requireNonNull(boards);
        RangePasses stepping = prepare(phase);
        Table filled = upload(tasks, sources, targets);
        int window =
                windowWords(tasks.stream().mapToInt(task -> task.area().width()).reduce(1, Math::max));
        int rows = tasks.stream().mapToInt(task -> task.area().height()).reduce(1, Math::max);
        int groups = Math.ceilDiv(tasks.size(), GROUP);
        long pitch = (long) groups * window;
        long origin = (pitch * range * planes + halo(range)) * Integer.BYTES;
        long address = filled.device.address();
        long taskBytes = (long) tasks.size() * TASK_BYTES;

        var withHalo = new Kernel.LaunchShape(groups * planes, rows + 2 * range, THREADS, 1);
        copyKernels()
                .getFirst()
                .launch(stream, withHalo, address, tasks.size(), address + taskBytes, memory.from.address(), window);
        var board = new RangePasses.Board(
                memory.from.address() + origin,
                memory.to.address() + origin,
                pitch,
                pitch - 2L * halo(range),
                rows,
                odd ? -1 : 0);
        stepping.launch(stream, board, memory.scratch);
        var inside = new Kernel.LaunchShape(groups * planes, rows, THREADS, 1);
        copyKernels().getLast().launch(stream, inside, address, tasks.size(), memory.to.address(), window);
        stream.download(filled.device, 0, filled.host.segment().asSlice(0, taskBytes));
        stream.synchronize();

        ByteBuffer results = bytesOf(filled);
        for (int i = 0; i < tasks.size(); i++) {
            results.position(i * TASK_BYTES + CHANGED_OFFSET);
            var changed =
                    new TileArea(side - results.getInt(), side - results.getInt(), results.getInt(), results.getInt());
            LargeTile tile = tasks.get(i).tile();
            tile.changed = changed.isEmpty() ? tile.changed : tile.changed.union(changed);
        }
    }

    private Table upload(List<Task> tasks, IntToLongFunction sources, IntToLongFunction targets) {
        long bytes = tasks.stream()
                .mapToLong(task -> TASK_BYTES + (long) task.patches().size() * PATCH_BYTES)
                .sum();
        if (table == null || table.device.bytes() < bytes) {
            table = null;
            tableMemory.close();
            table = new Table(
                    tableMemory.own(gpu.allocateStaging(2 * bytes)), tableMemory.own(gpu.allocate(2 * bytes)));
        }
        ByteBuffer out = bytesOf(table);
        int patches = 0;
        for (Task task : tasks) {
            TileArea area = task.area();
            out.putLong(targets.applyAsLong(task.tile().slot));
            out.putInt(area.left()).putInt(area.top()).putInt(area.width()).putInt(area.height());
            out.putInt(patches)
                    .putInt(patches + task.patches().size())
                    .putLong(0)
                    .putLong(0);
            patches += task.patches().size();
        }
        for (Task task : tasks) {
            task.patches().forEach(patch -> put(out, patch, task.area(), sources.applyAsLong(patch.slot())));
        }
        stream.upload(table.host.segment().asSlice(0, bytes), table.device, 0);
        return table;
    }

    private static void put(ByteBuffer out, Patch patch, TileArea stepped, long tile) {
        TileArea area = patch.area();
        Symmetry turn = patch.turn();
        out.putLong(tile);
        out.putInt(area.left() - stepped.left()).putInt(area.top() - stepped.top());
        out.putInt(area.right() - stepped.left()).putInt(area.bottom() - stepped.top());
        out.putInt(patch.fromX()).putInt(patch.fromY());
        out.putInt(turn.xx()).putInt(turn.xy()).putInt(turn.yx()).putInt(turn.yy());
    }

    private static ByteBuffer bytesOf(Table table) {
        return table.host.segment().asByteBuffer().order(ByteOrder.nativeOrder());
    }

    @Override
    public void close() {
        try (tableMemory) {
            release();
        }
    }
}
