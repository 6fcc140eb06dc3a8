package dev.lockstep.bench.view;

import static dev.lockstep.bench.view.ViewBenchmark.format;

import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.life.Engine;
import dev.lockstep.life.Rule;
import dev.lockstep.life.Soup;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.viewer.InitialContent;
import dev.lockstep.viewer.ViewerResources;
import dev.lockstep.viewer.client.ViewerClient;
import dev.lockstep.viewer.protocol.Message;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Measures how long the viewer takes over a selection of a million live cells, from the command to its reply. */
final class EditingBenchmark {
    /** A soup's square of this side holds just over a million live cells. */
    private static final int SIDE = 1800;

    private static final int ROUNDS = 7;

    private EditingBenchmark() {}

    static List<RateRow> measure(Machine machine) {
        var rows = new ArrayList<RateRow>();
        ViewerResources cpu = ViewBenchmark.cpu(machine);
        rows.addAll(edit("sparse, CPU", SIDE, ":T0,0", Engine.SPARSE, cpu));
        rows.addAll(edit("HashLife, CPU", SIDE, ":T0,0", Engine.HASHLIFE, cpu));
        rows.addAll(edit("8,192², CPU", 8192, "", Engine.DENSE, cpu));
        try {
            ViewerResources gpu = ViewBenchmark.gpu(machine);
            rows.addAll(edit("sparse, GPU", SIDE, ":T0,0", Engine.SPARSE, gpu));
            rows.addAll(edit("HashLife, GPU", SIDE, ":T0,0", Engine.HASHLIFE, gpu));
            rows.addAll(edit("60,000², GPU", 60_000, "", Engine.DENSE, gpu));
        } catch (UnavailableException noGpu) {
            // Without a GPU, only the CPU's rows are reported.
        }
        return rows;
    }

    private static List<RateRow> edit(String name, int side, String grid, Engine engine, ViewerResources resources) {
        var soup = new InitialContent.OfSoup(
                new Soup(side, side, Soup.DEFAULT_DENSITY, 1), Rule.parse("B3/S23" + grid), engine);
        try (var viewer = new MeasuredViewer(soup, resources, 0, false)) {
            viewer.lookAtCells(1);
            ViewerClient client = viewer.client();
            client.command(
                    at("select", -SIDE / 2).put("width", String.valueOf(SIDE)).put("height", String.valueOf(SIDE)));
            String cells =
                    format("%,d cells", client.command(Message.of("copy")).bigInteger("copied"));
            Message turn = Message.of("turn").put("turn", "clockwise");
            // Moving goes a whole side away, so that no cell lands on another. A paste is undone, like each of the
            // others.
            return List.of(
                    time(
                            name + ": move",
                            cells,
                            client,
                            at("lift", 0),
                            at("put", SIDE + 1).put("mode", "or")),
                    time(name + ": turn", cells, client, turn),
                    time(
                            name + ": paste",
                            cells,
                            client,
                            Message.of("paste"),
                            at("put", 333).put("mode", "copy")));
        }
    }

    static Message at(String type, long place) {
        return Message.of(type).put("x", BigInteger.valueOf(place)).put("y", BigInteger.valueOf(place));
    }

    static RateRow time(String name, String cells, ViewerClient client, Message... commands) {
        double[] millis = new double[ROUNDS];
        for (int i = 0; i < ROUNDS; i++) {
            long start = System.nanoTime();
            Stream.of(commands).forEach(client::command);
            millis[i] = (double) (System.nanoTime() - start) / 1e6;
            client.command(Message.of("undo"));
        }
        double first = millis[0];
        Arrays.sort(millis);
        return RateRow.of(name, millis[ROUNDS / 2], "ms")
                .withNote(format("%s; the median of %d; the first took %.0f ms", cells, ROUNDS, first));
    }
}
