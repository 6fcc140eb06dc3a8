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
import dev.lockstep.life.engine.dense.gpu.ForcedShapes;
import dev.lockstep.life.engine.dense.gpu.GpuBoard;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import java.math.BigInteger;
import java.util.Optional;

/**
 * The engine for a bounded board that lies in host memory, and is stepped on a GPU one band at a time.
 *
 * <p>A pass overwrites the only copy of the board, so it cannot be undone, and on a large board it takes seconds. A
 * cancelled {@link #advance} therefore stops after any band and counts the pass as done. Whatever needs the cells next
 * first steps the remaining bands.
 */
public final class BandedStepper implements Stepper {
    /**
     * The gates that a pass should spend on each word of each plane to hide the copies. A long circuit needs fewer
     * generations for that.
     */
    private static final int GATES_PER_PASS = 8 * BandLayout.MAX_DEPTH;

    private final Job job;
    private final BandLayout bands;
    private final GpuResources resources = new GpuResources();
    private final BandPipeline pipeline;
    private final GpuBoard window;
    private final HostBoard host;
    private final int depth;

    /** The generations that are done, including those of an unfinished pass. */
    private long done;

    private int passGenerations;
    private int bandsLeft;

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
            pipeline = new BandPipeline(gpu, bands.windowRows() * bands.rowBytes(), resources);
            window = new GpuBoard(gpu, windowJob, pipeline.stepStream(), resources, ForcedShapes.NONE, 0);
            host = new HostBoard(gpu, bands, pipeline.uploadStream(), resources, job.workers());
            int worthwhile = GATES_PER_PASS * bands.planes() / Math.max(1, window.gates());
            depth = wholeLaunches(
                    Math.clamp(worthwhile, 1, bands.depth() / job.transition().range()));
            load(job.start());
        } catch (RuntimeException | Error e) {
            resources.close();
            throw e;
        }
    }

    /** The GPU memory that it uses, including an allowance for the driver. */
    public long bytes() {
        return bands.deviceBytes();
    }

    /**
     * Rounds down to whole launches of the deep step kernel, because each generation left over takes a launch of its
     * own.
     */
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
                pipeline.drain();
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
            if (bandsLeft == 0) {
                pipeline.drain();
                if (done == end) {
                    return;
                }
                beginPass(end - done);
            }
            stepBand();
            double left = end - done + (double) passGenerations * bandsLeft / bands.count();
            monitor.progress(Math.max(0, 1 - left / Math.max(1, generations)));
        }
    }

    /** Starts a pass. Passes are given about equal lengths, since a short one at the end would wait for its copies. */
    private void beginPass(long generationsLeft) {
        long even = Math.ceilDiv(generationsLeft, Math.ceilDiv(generationsLeft, depth));
        int generations = (int)
                Math.min(Math.min(generationsLeft, depth), Math.ceilDiv(even, BoardLayout.MARGIN) * BoardLayout.MARGIN);
        // Compile first, so that a failure to compile leaves the board at a whole generation.
        window.prepare(generations, job.phaseAfter(done));
        host.fillMargins(generations * job.transition().range());
        send(0);
        passGenerations = generations;
        bandsLeft = bands.count();
        done += generations;
    }

    /**
     * Steps the next band. The following window overlaps this band, so it is uploaded before the band is overwritten.
     */
    private void stepBand() {
        int band = bands.count() - bandsLeft;
        pipeline.unpack(window);
        if (bandsLeft > 1) {
            send(band + 1);
        }
        window.placeAt(host.left(), windowY(band));
        window.step(passGenerations, job.phaseAfter(done - passGenerations));
        fetch(band);
        bandsLeft--;
        pipeline.awaitUnpacked();
    }

    private void finishPass() {
        while (bandsLeft > 0) {
            stepBand();
        }
        pipeline.drain();
    }

    private void send(int band) {
        pipeline.send(host.rows(bands.windowTop(band), bands.windowRows()));
    }

    private void fetch(int band) {
        pipeline.fetch(window, rowsAbove(band) * bands.rowBytes(), host.rows(bands.top(band), bands.rowsOf(band)));
    }

    /** The number of rows of a band's window that lie above the band. */
    private int rowsAbove(int band) {
        return bands.top(band) - bands.windowTop(band);
    }

    /** The y coordinate of the first row of a band's window. */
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
            pipeline.unpack(window);
            if (band + 1 < bands.count()) {
                send(band + 1);
            }
            int top = rowsAbove(band);
            PartialSummary part = window.summarize(
                    bands.side(), top, bands.side() + job.topology().width(), top + bands.rowsOf(band));
            long factor = Digest.move(1, BigInteger.valueOf(host.left()), BigInteger.valueOf(windowY(band)));
            sum = sum.plus(part, host.left(), windowY(band), factor);
        }
        return sum.toSummary();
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
