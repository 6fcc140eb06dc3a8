package dev.lockstep.life.engine.dense.gpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.lockstep.life.engine.dense.gpu.RegisterTiling.Source;
import dev.lockstep.life.kernel.gpu.GpuRule;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.Kernel.LaunchShape;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Launches {@code register-tiles.cu}, and {@code tile-layout.cu}, which copies a board to and from its layout. */
final class RegisterTileKernels {
    private static final int COPY_THREADS = 128;
    private static final int INTS_PER_SOURCE = 4;

    /** A launch, which reads and writes the board in the tiles' layout. It needs no margin. */
    record Pass(RegisterTileKernels owner, Kernel kernel, int generations) implements StepKernel {
        @Override
        public int reach() {
            return 0;
        }

        @Override
        public void launch(Stream stream, DeviceBuffer from, DeviceBuffer to, long slabsInside) {
            RegisterTiling tiling = owner.tiling;
            BoardLayout layout = owner.layout;
            kernel.launch(
                    stream,
                    new LaunchShape(
                            tiling.tilesAcross(layout),
                            tiling.tilesDown(layout),
                            tiling.warps() * BoardLayout.LANES,
                            1),
                    from.address(),
                    to.address(),
                    owner.sourceTable.address(),
                    layout.width(),
                    tiling.pitch(layout),
                    tiling.halo(),
                    generations);
        }
    }

    private final Gpu gpu;
    private final Stream stream;
    private final BoardLayout layout;
    private final RegisterTiling tiling;
    private final GpuRule rule;
    private final boolean deadEdges;
    private final int sourcesPerRow;
    private final DeviceBuffer sourceTable;
    private final Kernel toTiles;
    private final Kernel fromTiles;
    private final Map<Integer, Kernel> byPhase = new HashMap<>();

    /** Uploads the table of sources, which the owner closes. */
    RegisterTileKernels(
            Gpu gpu,
            Stream stream,
            GpuResources owner,
            BoardLayout layout,
            RegisterTiling tiling,
            GpuRule rule,
            boolean deadEdges) {
        this.gpu = gpu;
        this.stream = stream;
        this.layout = layout;
        this.tiling = tiling;
        this.rule = rule;
        this.deadEdges = deadEdges;
        toTiles = gpu.kernel(copySource(), "to_tiles");
        fromTiles = gpu.kernel(copySource(), "from_tiles");
        var byRow = new ArrayList<List<Source>>();
        for (int row = 0; row < tiling.storedRows(layout); row++) {
            byRow.add(tiling.sources(layout, row, deadEdges));
        }
        // Nearly every board needs three, so boards of different sizes can share a compiled kernel.
        sourcesPerRow = byRow.stream().mapToInt(List::size).reduce(3, Math::max);
        int[] table = new int[byRow.size() * sourcesPerRow * INTS_PER_SOURCE];
        for (int row = 0; row < byRow.size(); row++) {
            int at = row * sourcesPerRow * INTS_PER_SOURCE;
            for (Source source : byRow.get(row)) {
                table[at] = source.storedRow();
                table[at + 1] = source.rotation();
                table[at + 2] = source.mask();
                at += INTS_PER_SOURCE;
            }
        }
        sourceTable = owner.own(gpu.allocate((long) table.length * Integer.BYTES));
        try (var arena = Arena.ofConfined()) {
            stream.upload(arena.allocateFrom(JAVA_INT, table), sourceTable, 0);
            stream.synchronize();
        }
    }

    static KernelSource copySource() {
        return BoardLayout.source("tile-layout.cu");
    }

    static KernelSource source(RegisterTiling tiling, GpuRule rule, int phase, boolean deadEdges, int sourcesPerRow) {
        return rule.addTo(BoardLayout.source("register-tiles.cu"), phase)
                .with("PLANES", rule.planes())
                .with("PHASES", rule.phases())
                .with("WORDS", tiling.words())
                .with("ROWS", tiling.rows())
                .with("WARPS", tiling.warps())
                .with("SOURCES", sourcesPerRow)
                .with("DEAD_EDGES", deadEdges ? 1 : 0);
    }

    /** Returns the pass to run next, given the generations that are left. */
    Pass next(long generations, int phase) {
        Kernel kernel = byPhase.computeIfAbsent(
                phase, _ -> gpu.kernel(source(tiling, rule, phase, deadEdges, sourcesPerRow), "step"));
        return new Pass(this, kernel, (int) Math.min(generations, tiling.halo()));
    }

    void toTiles(DeviceBuffer board, DeviceBuffer tiles) {
        copy(toTiles, board, tiles, tiling.storedRows(layout));
    }

    void fromTiles(DeviceBuffer tiles, DeviceBuffer board) {
        copy(fromTiles, tiles, board, layout.slabRows());
    }

    private void copy(Kernel kernel, DeviceBuffer from, DeviceBuffer to, int rows) {
        kernel.launch(
                stream,
                new LaunchShape(Math.ceilDiv(tiling.pitch(layout), COPY_THREADS), rows, COPY_THREADS, 1),
                from.address(),
                to.address(),
                layout.width(),
                layout.height(),
                layout.slabRows(),
                layout.planes(),
                tiling.slabRows(),
                tiling.haloSlabs(),
                tiling.pitch(layout),
                tiling.halo());
    }
}
