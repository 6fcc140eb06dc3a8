package dev.lockstep.viewer.life;

import dev.lockstep.life.Analysis;
import dev.lockstep.life.AnalysisText;
import dev.lockstep.life.InteractiveUniverse;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.PatternRenderer;
import dev.lockstep.life.PopulationLog;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.life.Viewport;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.viewer.playback.Query;
import dev.lockstep.viewer.protocol.FrameMessage;
import dev.lockstep.viewer.protocol.Message;
import dev.lockstep.viewer.protocol.RequestException;
import dev.lockstep.viewer.protocol.ViewRequest;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;

/** The questions that a page can ask about Life. Each works on cells that cannot change, so play goes on meanwhile. */
final class LifeQueries {
    private static final int MAX_COMMENT_CHARACTERS = 1 << 20;

    private LifeQueries() {}

    /** Draws the cells of a paste, for the page to move with the pointer. */
    static Query preview(Pattern cells, Message request) {
        Viewport view = LifeSession.viewportOf(ViewRequest.of(request));
        return Query.quick(_ -> {
            byte[] pixels = new byte[view.pixels()];
            int[] palette = PatternRenderer.draw(cells, view, pixels);
            return new FrameMessage(new Message().put("view", request), palette, pixels).toDeflatedBytes();
        });
    }

    static Query comments(List<String> lines) {
        return Query.quick(_ -> {
            String text = String.join("\n", lines);
            boolean cut = text.length() > MAX_COMMENT_CHARACTERS;
            return new Message()
                    .put("text", cut ? text.substring(0, MAX_COMMENT_CHARACTERS) + "…" : text)
                    .toBytes();
        });
    }

    static Query identify(Pattern cells, UniverseOptions options) {
        if (cells.population().signum() == 0) {
            throw new RequestException("there are no cells to identify");
        }
        return Query.slow(monitor -> {
            Analysis analysis = Analysis.of(cells, Analysis.DEFAULT_GENERATIONS, options, monitor);
            return new Message()
                    .put("text", String.join("\n", AnalysisText.lines(analysis, false)))
                    .toBytes();
        });
    }

    /** Runs a copy of some cells, and lists the population on the way. */
    static Query plot(Function<Monitor, InteractiveUniverse> opener, BigInteger generations) {
        // The points are evenly spaced, as those at the end of a run are.
        BigInteger interval = PopulationLog.plotInterval(generations, generations);
        return Query.slow(monitor -> {
            var points = new ArrayList<List<String>>();
            try (InteractiveUniverse copy = opener.apply(monitor)) {
                BigInteger end = copy.generation().add(generations);
                while (true) {
                    points.add(List.of(
                            copy.generation().toString(), copy.population().toString()));
                    BigInteger left = end.subtract(copy.generation());
                    if (left.signum() == 0) {
                        return new Message()
                                .put("points", points)
                                .put("interval", interval)
                                .toBytes();
                    }
                    if (!copy.advance(left.min(interval), monitor) || monitor.cancelled()) {
                        throw new CancellationException();
                    }
                }
            }
        });
    }
}
