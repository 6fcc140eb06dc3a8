package dev.lockstep.bench.view;

import dev.lockstep.bench.measure.BenchmarkSection;
import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.bench.measure.Stopwatch;
import dev.lockstep.life.Engine;
import dev.lockstep.life.Rule;
import dev.lockstep.life.Soup;
import dev.lockstep.life.Universe;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.particles.Scene;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.viewer.InitialContent;
import dev.lockstep.viewer.ViewerResources;
import dev.lockstep.viewer.protocol.Message;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Measures the viewer's frame rate and its response to commands. A frame counts once a WebSocket client in this process
 * has received all of it. The viewer sends at most 60.6 frames a second.
 */
public final class ViewBenchmark {
    private static final Soup HUGE = new Soup(60_000, 60_000, Soup.DEFAULT_DENSITY, 1);
    private static final Soup LARGE = new Soup(8192, 8192, Soup.DEFAULT_DENSITY, 1);
    private static final Soup FULL_HD = new Soup(MeasuredViewer.WIDTH, MeasuredViewer.HEIGHT, Soup.DEFAULT_DENSITY, 1);

    /** The zoom levels, from one cell for each pixel out to where the whole of the huge board is visible. */
    private static final int[] LEVELS = {0, 1, 2, 4, 6};

    private static final int[] HIGH_SPEEDS = {8, 10, 12};

    /** A fountain that is scaled to this count keeps just over 10 million alive. */
    private static final int PARTICLES = 11_500_000;

    /** By this step as many of the fountain's particles die as are born. */
    private static final BigInteger FOUNTAIN_FULL = BigInteger.valueOf(1000);

    /** At this speed level a frame has half a million steps, which take from seconds to hours. */
    private static final int LONG_STEP = 19;

    private static final int COMMANDS = 40;
    private static final long MILLIS_BETWEEN_COMMANDS = 53;
    private static final long SLOW_PAINT_MILLIS = 100;

    private ViewBenchmark() {}

    public static List<BenchmarkSection> sections() {
        return List.of(
                new BenchmarkSection("zooms", "Frames of a 60,000² board on the GPU, with ages", ViewBenchmark::zooms),
                new BenchmarkSection("watching", "What watching a 60,000² board costs", ViewBenchmark::watching),
                new BenchmarkSection("fountain", "Frames of 10 million particles on the GPU", ViewBenchmark::fountain),
                new BenchmarkSection(
                        "full-hd", "Frames of a 1920×1080 board on the CPU, with ages", ViewBenchmark::fullHd),
                new BenchmarkSection("controls", "Answers to commands during a long step", ViewBenchmark::controls),
                new BenchmarkSection("editing", "Editing a million live cells", EditingBenchmark::measure),
                new BenchmarkSection(
                        "navigating",
                        "Panning and zooming over a huge pattern in HashLife on the GPU",
                        NavigationBenchmark::measure));
    }

    static ViewerResources gpu(Machine machine) {
        return ViewerResources.of(new Device.Gpu(machine.gpu().index()), machine.threads());
    }

    static ViewerResources cpu(Machine machine) {
        return ViewerResources.of(Device.CPU, machine.threads());
    }

    private static MeasuredViewer watch(Soup soup, ViewerResources resources, long paintMillis) {
        var viewer = new MeasuredViewer(
                new InitialContent.OfSoup(soup, Rule.LIFE, Engine.DENSE), resources, paintMillis, true);
        viewer.lookAtCells(0);
        return viewer;
    }

    private static MeasuredViewer watchFountain(int count, ViewerResources resources) {
        var viewer = new MeasuredViewer(
                new InitialContent.OfScene(Scene.builtIn("fountain").withCount(count), "fountain", 1),
                resources,
                0,
                true);
        viewer.lookAtScene();
        return viewer;
    }

    private static RateRow frames(String name, MeasuredViewer.Sample sample, String more) {
        return RateRow.of(name, sample.frames(), "frames/s")
                .withNote(format("%.1f steps/s, %.0f%% deflated", sample.steps(), 100 * sample.deflated()) + more);
    }

    private static List<RateRow> zooms(Machine machine) {
        var rows = new ArrayList<RateRow>();
        try (MeasuredViewer viewer = watch(HUGE, gpu(machine), 0)) {
            for (int level : LEVELS) {
                viewer.lookAtCells(level);
                rows.add(frames(format("%d² cells to a pixel", 1 << level), viewer.sample(), ""));
            }
        }
        return rows;
    }

    private static List<RateRow> watching(Machine machine) {
        ViewerResources resources = gpu(machine);
        double cells = (double) HUGE.width() * HUGE.height();
        int generations = 1 << HIGH_SPEEDS[1];
        RateRow headless;
        try (var universe = Universe.of(
                HUGE,
                Rule.LIFE,
                UniverseOptions.DEFAULT.withDevice(resources.device()).withEngine(Engine.DENSE))) {
            headless = RateRow.of(
                    "headless",
                    cells * generations / Stopwatch.onCpu(() -> universe.advance(generations)),
                    RateRow.CELLS);
        }
        var rows = new ArrayList<>(List.of(headless));
        try (MeasuredViewer viewer = watch(HUGE, resources, 0)) {
            viewer.lookAtCells(LEVELS[LEVELS.length - 1]);
            for (int speed : HIGH_SPEEDS) {
                viewer.setSpeed(speed);
                MeasuredViewer.Sample sample = viewer.sample();
                rows.add(RateRow.of(format("%d generations a frame", 1 << speed), cells * sample.steps(), RateRow.CELLS)
                        .withBaseline(headless)
                        .withNote(format("%.1f frames/s of the whole board", sample.frames())));
            }
        }
        return rows;
    }

    private static List<RateRow> fountain(Machine machine) {
        try (MeasuredViewer viewer = watchFountain(PARTICLES, gpu(machine))) {
            int natural = viewer.speed();
            viewer.setSpeed(natural + 3);
            viewer.client().await(status -> status.bigInteger("time").compareTo(FOUNTAIN_FULL) >= 0);
            viewer.setSpeed(natural);
            MeasuredViewer.Sample sample = viewer.sample();
            BigInteger alive = viewer.client().command(Message.of("sync")).bigInteger("population");
            return List.of(frames("fountain", sample, format(", %,d particles", alive)));
        }
    }

    private static List<RateRow> fullHd(Machine machine) {
        RateRow quick;
        try (MeasuredViewer viewer = watch(FULL_HD, cpu(machine), 0)) {
            // The first sample only warms up the JIT compiler.
            viewer.sample();
            quick = frames("a quick client", viewer.sample(), "");
        }
        try (MeasuredViewer viewer = watch(FULL_HD, cpu(machine), SLOW_PAINT_MILLIS)) {
            MeasuredViewer.Sample sample = viewer.sample();
            String waiting = format(", at most %d frames waiting", viewer.maxUndisplayed());
            return List.of(
                    quick, frames(format("a client that takes %d ms a frame", SLOW_PAINT_MILLIS), sample, waiting));
        }
    }

    private static List<RateRow> controls(Machine machine) {
        var rows = new ArrayList<RateRow>();
        rows.add(latency("1920×1080 on the CPU", watch(FULL_HD, cpu(machine), 0)));
        rows.add(latency("8,192² on the CPU", watch(LARGE, cpu(machine), 0)));
        var endless = new MeasuredViewer(
                new InitialContent.OfSoup(FULL_HD, Rule.parse("B3/S23:T0,0"), Engine.HASHLIFE), cpu(machine), 0, true);
        endless.lookAtCells(0);
        rows.add(latency("1920×1080 in HashLife", endless));
        rows.add(latency("a million particles on the CPU", watchFountain(PARTICLES / 10, cpu(machine))));
        try {
            rows.add(latency("60,000² on the GPU", watch(HUGE, gpu(machine), 0)));
        } catch (UnavailableException noGpu) {
            // Without a GPU, only the CPU's rows are reported.
        }
        return rows;
    }

    /** Measures how long commands take to be answered during a long batch of steps, and closes the viewer. */
    private static RateRow latency(String name, MeasuredViewer viewer) {
        try (viewer) {
            viewer.setSpeed(LONG_STEP);
            viewer.sample();
            double[] millis = new double[COMMANDS];
            for (int i = 0; i < COMMANDS; i++) {
                MeasuredViewer.pause(MILLIS_BETWEEN_COMMANDS);
                long start = System.nanoTime();
                viewer.client().command(Message.of("speed").put("by", i % 2 == 0 ? 1 : -1));
                millis[i] = (double) (System.nanoTime() - start) / 1e6;
            }
            Arrays.sort(millis);
            return RateRow.of(name, millis[COMMANDS - 1], "ms")
                    .withNote(format("the longest of %d; the median is %.1f ms", COMMANDS, millis[COMMANDS / 2]));
        }
    }

    @SuppressWarnings("AnnotateFormatMethod")
    static String format(String form, Object... values) {
        return String.format(Locale.ROOT, form, values);
    }
}
