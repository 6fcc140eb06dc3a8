package dev.lockstep.bench.view;

import static dev.lockstep.bench.view.ViewBenchmark.format;

import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.life.Box;
import dev.lockstep.life.Engine;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Viewport;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.Environment;
import dev.lockstep.viewer.InitialContent;
import dev.lockstep.viewer.ViewerResources;
import dev.lockstep.viewer.protocol.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Pans and zooms over a huge pattern while HashLife runs it on the GPU. The camera moves at every refresh of a 60 Hz display. */
final class NavigationBenchmark {
    /** The environment variable that names the pattern's file, since no huge pattern comes with Lockstep. */
    private static final String PATTERN_VARIABLE = "LOCKSTEP_BENCH_PATTERN";

    private static final long REFRESH_MICROS = 16_667;
    private static final int[] SPEEDS = {0, 6, 12};

    /** The camera zooms from single cells out to the whole pattern, or back, in this many refreshes. */
    private static final int REFRESHES_PER_ZOOM = 60;

    private static final int PAN_PIXELS = 7;

    private NavigationBenchmark() {}

    static List<RateRow> measure(Machine machine) {
        ViewerResources gpu = ViewBenchmark.gpu(machine);
        Pattern pattern = read();
        Box box = pattern.box().orElseThrow(() -> new UnavailableException("the pattern has no cells"));
        var rows = new ArrayList<RateRow>();
        try (var viewer = new MeasuredViewer(
                        new InitialContent.OfPattern(pattern, "pattern", Engine.HASHLIFE), gpu, 0, true);
                var display = Executors.newSingleThreadScheduledExecutor()) {
            var refreshes = new AtomicInteger();
            var _ = display.scheduleAtFixedRate(
                    () -> viewer.look(camera(box, refreshes.incrementAndGet())),
                    0,
                    REFRESH_MICROS,
                    TimeUnit.MICROSECONDS);
            for (int speed : SPEEDS) {
                viewer.setSpeed(speed);
                MeasuredViewer.Sample sample = viewer.sample();
                rows.add(RateRow.of(format("2^%d generations a frame", speed), sample.views(), "frames/s")
                        .withNote(format(
                                "%,.0f generations/s; the longest gap was %.0f ms",
                                sample.steps(), sample.maxGapMillis())));
            }
            Message flip = EditingBenchmark.at("flip", 0);
            rows.add(EditingBenchmark.time(
                    "drawing one cell", "the whole pattern is loaded again", viewer.client(), flip));
        }
        return rows;
    }

    private static Pattern read() {
        String file = Environment.variables().get(PATTERN_VARIABLE);
        if (file == null) {
            throw new UnavailableException("set " + PATTERN_VARIABLE + " to the file of a huge pattern");
        }
        try {
            return Pattern.read(Path.of(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Viewport camera(Box box, int refresh) {
        int whole = Viewport.fitting(box, MeasuredViewer.WIDTH, MeasuredViewer.HEIGHT)
                .level();
        int phase = Math.abs(refresh % (2 * REFRESHES_PER_ZOOM) - REFRESHES_PER_ZOOM);
        Viewport centred = Viewport.centredOn(
                box, whole * phase / REFRESHES_PER_ZOOM, MeasuredViewer.WIDTH, MeasuredViewer.HEIGHT);
        BigInteger pan = BigInteger.valueOf(PAN_PIXELS * (phase - REFRESHES_PER_ZOOM / 2L));
        return new Viewport(
                centred.x().add(pan), centred.y().add(pan), centred.level(), centred.width(), centred.height());
    }
}
