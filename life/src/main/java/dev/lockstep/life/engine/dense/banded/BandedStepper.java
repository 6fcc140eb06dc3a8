package dev.lockstep.life.engine.dense.banded;

import dev.lockstep.life.cells.CellEdits;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Digest;
import dev.lockstep.life.cells.PartialSummary;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.dense.BoardPainter;
import dev.lockstep.life.engine.dense.gpu.BoardLayout;
import dev.lockstep.life.engine.dense.gpu.GpuBoard;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Resources;
import java.math.BigInteger;
import java.util.Optional;

/**
 * A bounded board in host memory, stepped on a GPU a band at a time.
 *
 * <p>A pass overwrites the only copy of the board, so it cannot be taken back, and on a large board it takes seconds. So
 * a cancelled {@link #advance} stops after any band and counts the pass as done, and whatever needs the cells next
 * first steps the bands that are still owed.
 */
public final class BandedStepper implements Stepper {
    /** Gates that a pass spends on a word of each plane. A long circuit hides the copies in fewer generations. */
    private static final int GATES_IN_A_PASS = 8 * BandLayout.MAX_DEPTH;

    private final Job job;
    private final BandLayout bands;
    private final Resources resources = new Resources();
    private final BandPipeline conveyor;
    private final GpuBoard window;
    private final HostBoard host;
    private final int depth;

    /** With the pass that is under way. */
    private long done;

    private int passGenerations;
    private int bandsOwed;

    public BandedStepper(Gpu gpu, Job job) {
        this.job = job.withoutStart();
        Topology grid = job.topology();
        bands = BandLayout.of(job, Math.min(gpu.freeMemory(), job.budget().gpuMemory()));
        job.requireHostMemory(bands.hostBytes());
        gpu.requireMemory(
                "the thinnest band of a " + grid.width() + "x" + grid.height() + " board",
                bands.deviceBytes(),
                job.budget().gpuMemory());
        var windowJob = new Job(
                job.transition(), bands.window(), job.start(), job.phase(), job.budget(), job.workers(), job.profile());
        try {
            conveyor = new BandPipeline(gpu, bands.windowRows() * bands.rowBytes(), resources);
            window = new GpuBoard(gpu, windowJob, conveyor.work(), resources, Optional.empty());
            host = new HostBoard(gpu, bands, conveyor.up(), resources, job.workers());
            int worthwhile = GATES_IN_A_PASS * bands.planes() / Math.max(1, window.gates());
            depth = wholeLaunches(
                    Math.clamp(worthwhile, 1, bands.depth() / job.transition().range()));
            load(job.start());
        } catch (RuntimeException | Error e) {
            resources.close();
            throw e;
        }
    }

    /** The GPU memory that it holds, with an allowance for the driver. */
    public long bytes() {
        return bands.deviceBytes();
    }

    /** Generations past a multiple of the step kernel's depth take a launch each. */
    private static int wholeLaunches(int generations) {
        return generations < BoardLayout.MARGIN ? generations : generations - generations % BoardLayout.MARGIN;
    }

    private void load(InitialState start) {
        switch (start) {
            case InitialState.Given(Cells cells) -> host.paint(cells);
            case InitialState.Random random -> {
                for (int band = 0; band < bands.count(); band++) {
                    window.fill(random, host.left(), windowY(band));
                    fetch(band);
                }
                conveyor.drain();
            }
        }
    }

    @Override
    public void prepare(long generations) {
        window.prepare(depth < BoardLayout.MARGIN ? Math.min(generations, depth) : generations, job.phaseAfter(done));
    }

    @Override
    public void advance(long generations, Monitor monitor) {
        long end = done + generations;
        while (!monitor.cancelled()) {
            if (bandsOwed == 0) {
                conveyor.drain();
                if (done == end) {
                    return;
                }
                beginPass(end - done);
            }
            stepBand();
            double left = end - done + (double) passGenerations * bandsOwed / bands.count();
            monitor.progress(Math.max(0, 1 - left / Math.max(1, generations)));
        }
    }

    /** Passes are of about equal depth, since a shallow one at the end would wait for its copies. */
    private void beginPass(long generationsLeft) {
        long even = Math.ceilDiv(generationsLeft, Math.ceilDiv(generationsLeft, depth));
        int generations = (int)
                Math.min(Math.min(generationsLeft, depth), Math.ceilDiv(even, BoardLayout.MARGIN) * BoardLayout.MARGIN);
        // A kernel that fails to compile must do so while the board is whole.
        window.prepare(generations, job.phaseAfter(done));
        host.surround(generations * job.transition().range());
        send(0);
        passGenerations = generations;
        bandsOwed = bands.count();
        done += generations;
    }

    /** The next window overlaps this band, so it is sent before the band comes back. */
    private void stepBand() {
        int band = bands.count() - bandsOwed;
        conveyor.unpack(window);
        if (bandsOwed > 1) {
            send(band + 1);
        }
        window.step(passGenerations, job.phaseAfter(done - passGenerations));
        fetch(band);
        bandsOwed--;
        conveyor.keepPace();
    }

    private void finishPass() {
        while (bandsOwed > 0) {
            stepBand();
        }
        conveyor.drain();
    }

    private void send(int band) {
        conveyor.send(host.rows(bands.windowTop(band), bands.windowRows()));
    }

    private void fetch(int band) {
        conveyor.fetch(window, rowsAbove(band) * bands.rowBytes(), host.rows(bands.top(band), bands.rowsOf(band)));
    }

    /** The rows of a band's window that lie above the band. */
    private int rowsAbove(int band) {
        return bands.top(band) - bands.windowTop(band);
    }

    /** The y of the first row of a band's window. */
    private long windowY(int band) {
        return (long) job.topology().top() + bands.windowTop(band);
    }

    @Override
    public long generations() {
        return done;
    }

    @Override
    public Summary summary() {
        finishPass();
        PartialSummary sum = PartialSummary.EMPTY;
        send(0);
        for (int band = 0; band < bands.count(); band++) {
            conveyor.unpack(window);
            if (band + 1 < bands.count()) {
                send(band + 1);
            }
            int top = rowsAbove(band);
            PartialSummary part = window.tally(
                    bands.side(), top, bands.side() + job.topology().width(), top + bands.rowsOf(band));
            long factor = Digest.move(1, BigInteger.valueOf(host.left()), BigInteger.valueOf(windowY(band)));
            sum = sum.plus(part, host.left(), windowY(band), factor);
        }
        return sum.summary();
    }

    @Override
    public BigInteger population() {
        return BigInteger.valueOf(painter().population(job.workers()));
    }

    @Override
    public void draw(Canvas canvas) {
        painter().draw(canvas);
    }

    @Override
    public Optional<Cells> exchange(CellEdits list) {
        return painter().exchange(list);
    }

    private BoardPainter painter() {
        finishPass();
        return host.painter();
    }

    @Override
    public Cells snapshot() {
        finishPass();
        return host.cells();
    }

    @Override
    public void close() {
        resources.close();
    }
}
