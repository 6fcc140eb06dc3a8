package dev.lockstep.bench.view;

import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.Row;
import dev.lockstep.bench.measure.Section;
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
import dev.lockstep.viewer.wire.Message;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Frames are counted where a WebSocket client in this process has them whole. The viewer sends at most 60.6 a second. */
public final class ViewBenchmark {
    private static final Soup HUGE = new Soup(60_000, 60_000, Soup.DEFAULT_DENSITY, 1);
    private static final Soup LARGE = new Soup(8192, 8192, Soup.DEFAULT_DENSITY, 1);
    private static final Soup FULL_HD = new Soup(Viewing.WIDTH, Viewing.HEIGHT, Soup.DEFAULT_DENSITY, 1);

    /** From a cell to a pixel, out to where the whole of the huge board shows. */
    private static final int[] LEVELS = {0, 1, 2, 4, 6};

    private static final int[] HIGH_SPEEDS = {8, 10, 12};

    /** A fountain that is scaled to this count keeps just over 10 million alive. */
    private static final int PARTICLES = 11_500_000;

    /** By this step as many of the fountain's particles die as are born. */
    private static final BigInteger FOUNTAIN_FULL = BigInteger.valueOf(1000);

    /** Half a million steps to a frame take from seconds to hours. */
    private static final int LONG_STEP = 19;

    private static final int COMMANDS = 40;
    private static final long MILLIS_BETWEEN_COMMANDS = 53;
    private static final long SLOW_PAINT_MILLIS = 100;

    private ViewBenchmark() {}

    public static List<Section> sections() {
        return List.of(
                new Section("zooms", "Frames of a 60,000² board on the GPU, with ages", ViewBenchmark::zooms),
                new Section("watching", "What watching a 60,000² board costs", ViewBenchmark::watching),
                new Section("fountain", "Frames of 10 million particles on the GPU", ViewBenchmark::fountain),
                new Section("full-hd", "Frames of a 1920×1080 board on the CPU, with ages", ViewBenchmark::fullHd),
                new Section("controls", "Answers to commands during a long step", ViewBenchmark::controls));
    }

    private static ViewerResources gpu(Machine machine) {
        return ViewerResources.of(new Device.Gpu(machine.gpu().index()), machine.threads());
    }

    private static ViewerResources cpu(Machine machine) {
        return ViewerResources.of(Device.CPU, machine.threads());
    }

    private static Viewing watch(Soup soup, ViewerResources hardware, long paintMillis) {
        var viewing = new Viewing(new InitialContent.OfSoup(soup, Rule.LIFE, Engine.DENSE), hardware, paintMillis);
        viewing.lookAtCells(0);
        return viewing;
    }

    private static Viewing watchFountain(int count, ViewerResources hardware) {
        var viewing = new Viewing(
                new InitialContent.OfScene(Scene.builtIn("fountain").withCount(count), "fountain", 1), hardware, 0);
        viewing.lookAtScene();
        return viewing;
    }

    private static Row frames(String name, Viewing.Sample sample, String more) {
        return Row.of(name, sample.frames(), "frames/s")
                .withNote(format("%.1f steps/s, %.0f%% deflated", sample.steps(), 100 * sample.deflated()) + more);
    }

    private static List<Row> zooms(Machine machine) {
        var rows = new ArrayList<Row>();
        try (Viewing viewing = watch(HUGE, gpu(machine), 0)) {
            for (int level : LEVELS) {
                viewing.lookAtCells(level);
                rows.add(frames(format("%d² cells to a pixel", 1 << level), viewing.sample(), ""));
            }
        }
        return rows;
    }

    private static List<Row> watching(Machine machine) {
        ViewerResources hardware = gpu(machine);
        double cells = (double) HUGE.width() * HUGE.height();
        int generations = 1 << HIGH_SPEEDS[1];
        Row headless;
        try (var universe = Universe.of(
                HUGE,
                Rule.LIFE,
                UniverseOptions.DEFAULT.withDevice(hardware.device()).withEngine(Engine.DENSE))) {
            headless = Row.of(
                    "headless", cells * generations / Stopwatch.onCpu(() -> universe.advance(generations)), Row.CELLS);
        }
        var rows = new ArrayList<>(List.of(headless));
        try (Viewing viewing = watch(HUGE, hardware, 0)) {
            viewing.lookAtCells(LEVELS[LEVELS.length - 1]);
            for (int speed : HIGH_SPEEDS) {
                viewing.setSpeed(speed);
                Viewing.Sample sample = viewing.sample();
                rows.add(Row.of(format("%d generations a frame", 1 << speed), cells * sample.steps(), Row.CELLS)
                        .withBaseline(headless)
                        .withNote(format("%.1f frames/s of the whole board", sample.frames())));
            }
        }
        return rows;
    }

    private static List<Row> fountain(Machine machine) {
        try (Viewing viewing = watchFountain(PARTICLES, gpu(machine))) {
            int natural = viewing.speed();
            viewing.setSpeed(natural + 3);
            viewing.client().await(status -> status.big("time").compareTo(FOUNTAIN_FULL) >= 0);
            viewing.setSpeed(natural);
            Viewing.Sample sample = viewing.sample();
            BigInteger alive = viewing.client().command(Message.of("sync")).big("population");
            return List.of(frames("fountain", sample, format(", %,d particles", alive)));
        }
    }

    private static List<Row> fullHd(Machine machine) {
        Row quick;
        try (Viewing viewing = watch(FULL_HD, cpu(machine), 0)) {
            // The first sample is the JIT compiler's.
            viewing.sample();
            quick = frames("a quick client", viewing.sample(), "");
        }
        try (Viewing viewing = watch(FULL_HD, cpu(machine), SLOW_PAINT_MILLIS)) {
            Viewing.Sample sample = viewing.sample();
            String waiting = format(", at most %d frames waiting", viewing.mostUnshown());
            return List.of(
                    quick, frames(format("a client that takes %d ms a frame", SLOW_PAINT_MILLIS), sample, waiting));
        }
    }

    private static List<Row> controls(Machine machine) {
        var rows = new ArrayList<Row>();
        rows.add(latency("1920×1080 on the CPU", watch(FULL_HD, cpu(machine), 0)));
        rows.add(latency("8,192² on the CPU", watch(LARGE, cpu(machine), 0)));
        var endless = new Viewing(
                new InitialContent.OfSoup(FULL_HD, Rule.parse("B3/S23:T0,0"), Engine.HASHLIFE), cpu(machine), 0);
        endless.lookAtCells(0);
        rows.add(latency("1920×1080 in HashLife", endless));
        rows.add(latency("a million particles on the CPU", watchFountain(PARTICLES / 10, cpu(machine))));
        try {
            rows.add(latency("60,000² on the GPU", watch(HUGE, gpu(machine), 0)));
        } catch (UnavailableException noGpu) {
            // The CPU's rows stand without it.
        }
        return rows;
    }

    /** Closes the viewing. */
    private static Row latency(String name, Viewing viewing) {
        try (viewing) {
            viewing.setSpeed(LONG_STEP);
            viewing.sample();
            double[] millis = new double[COMMANDS];
            for (int i = 0; i < COMMANDS; i++) {
                Viewing.pause(MILLIS_BETWEEN_COMMANDS);
                long start = System.nanoTime();
                viewing.client().command(Message.of("speed").put("by", i % 2 == 0 ? 1 : -1));
                millis[i] = (double) (System.nanoTime() - start) / 1e6;
            }
            Arrays.sort(millis);
            return Row.of(name, millis[COMMANDS - 1], "ms")
                    .withNote(format("the longest of %d; the median is %.1f ms", COMMANDS, millis[COMMANDS / 2]));
        }
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String form, Object... values) {
        return String.format(Locale.ROOT, form, values);
    }
}
