package dev.lockstep.life.render;

import dev.lockstep.life.Box;
import dev.lockstep.life.Colouring;
import dev.lockstep.life.Viewport;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.life.raster.PaletteIndexes;
import dev.lockstep.life.raster.PixelAxis;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;

/** Keeps a canvas over what is watched, has it drawn when it is stale, and cuts frames from it. */
public final class FrameRenderer implements AutoCloseable {
    /** Ages are kept for the whole of a board of up to this many cells. */
    private static final int WHOLE_BOARD = 1 << 22;

    /** Elsewhere they are kept for so many cells around the view, so that a pan finds them there. */
    private static final int AGE_MARGIN = 192;

    /** Pixels that have just come from a GPU are in no cache, and one thread copies them slowly. */
    private static final int PIXELS_FOR_A_THREAD = 500_000;

    private final Workers workers;
    private final Topology grid;
    private final Canvas canvas;

    /** What the canvas was last aimed for. */
    private Colouring colouring = Colouring.PLAIN;

    private boolean stale = true;
    private boolean timePassed;

    public FrameRenderer(RuleSpec rule, Workers workers) {
        this.workers = workers;
        grid = rule.topology();
        canvas = new Canvas(rule.transition().states(), workers);
    }

    /** Whether the last frame was of the ages of single cells. */
    public boolean followsCells() {
        return colouring == Colouring.AGE && level() == 0;
    }

    public int level() {
        return canvas.view().level();
    }

    /** Hears that the cells are not as they were drawn. */
    public void changed(boolean stepped) {
        stale = true;
        timePassed |= stepped;
    }

    /** Brings the canvas up to date. */
    public void sample(Stepper stepper) {
        if (stale) {
            canvas.setTimePassed(timePassed);
            stepper.draw(canvas);
            stale = false;
            timePassed = false;
        }
    }

    public void draw(Stepper stepper, Viewport view, Colouring wanted, MemorySegment frame) {
        boolean cellAges = wanted == Colouring.AGE && view.level() == 0;
        if (wanted != colouring || !(cellAges ? covers(view) : canvas.view().equals(view))) {
            canvas.aim(cellAges ? around(view) : view, wanted);
            colouring = wanted;
            stale = true;
        }
        sample(stepper);
        cut(view, frame);
    }

    private boolean isWholeBoard() {
        return grid.isBounded()
                && (long) grid.width() * grid.height() <= WHOLE_BOARD
                && Math.max(grid.width(), grid.height()) <= Viewport.MAX_SIDE;
    }

    private Viewport around(Viewport view) {
        if (isWholeBoard()) {
            return Viewport.of(grid.left(), grid.top(), 0, grid.width(), grid.height());
        }
        int width = Math.min(Viewport.MAX_SIDE, view.width() + 2 * AGE_MARGIN);
        int height = Math.min(Viewport.MAX_SIDE, view.height() + 2 * AGE_MARGIN);
        return width * height > Viewport.MAX_PIXELS ? view : Viewport.centredOn(view.cells(), 0, width, height);
    }

    /** Whether the canvas is one of single cells that holds all of a view, and is not far larger than it need be. */
    private boolean covers(Viewport view) {
        Viewport ideal = around(view);
        if (isWholeBoard() || level() != 0) {
            return canvas.view().equals(ideal);
        }
        Box held = canvas.view().cells();
        int x = Canvas.near(view.x().subtract(held.x()));
        int y = Canvas.near(view.y().subtract(held.y()));
        return Math.min(x, y) >= 0
                && x + view.width() <= canvas.view().width()
                && y + view.height() <= canvas.view().height()
                && canvas.view().pixels() / 4 <= Math.max(WHOLE_BOARD / 4, ideal.pixels());
    }

    /** The pixels from {@code from} up to {@code to} along one axis of a view. */
    private record Span(int from, int to) {
        static Span ofGrid(BigInteger start, int level, int pixels, int gridStart, int gridSide) {
            if (gridSide == 0) {
                return new Span(0, pixels);
            }
            PixelAxis axis = PixelAxis.of(BigInteger.valueOf(gridStart), start, level, pixels);
            return new Span(Math.clamp(axis.pixel(0), 0, pixels), Math.clamp(axis.pixel(gridSide - 1L) + 1, 0, pixels));
        }
    }

    /** Whatever of the view is on the grid is on the canvas. */
    private void cut(Viewport view, MemorySegment frame) {
        Span columns = Span.ofGrid(view.x(), view.level(), view.width(), grid.left(), grid.width());
        Span rows = Span.ofGrid(view.y(), view.level(), view.height(), grid.top(), grid.height());
        int length = columns.to - columns.from;
        int x = Canvas.near(view.x().subtract(canvas.view().x())) + columns.from;
        int y = Canvas.near(view.y().subtract(canvas.view().y()));
        MemorySegment pixels = canvas.pixels();
        int parts = Math.clamp(view.pixels() / PIXELS_FOR_A_THREAD, 1, Math.max(1, workers.threads() / 2));
        workers.forEach(parts, (_, part) -> {
            long top = (long) view.height() * part / parts;
            long bottom = view.height() * (part + 1L) / parts;
            if (length < view.width() || top < rows.from || bottom > rows.to) {
                frame.asSlice(top * view.width(), (bottom - top) * view.width()).fill((byte) PaletteIndexes.OUTSIDE);
            }
            long first = Math.max(top, rows.from);
            long end = Math.min(bottom, rows.to);
            long together = length == view.width() && length == canvas.pitch() ? end - first : 1;
            for (long row = first; length > 0 && row < end; row += together) {
                MemorySegment.copy(
                        pixels,
                        (y + row) * canvas.pitch() + x,
                        frame,
                        row * view.width() + columns.from,
                        length * together);
            }
        });
    }

    @Override
    public void close() {
        canvas.close();
    }
}
