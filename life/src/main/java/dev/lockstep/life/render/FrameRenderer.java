package dev.lockstep.life.render;

import dev.lockstep.life.Box;
import dev.lockstep.life.Colouring;
import dev.lockstep.life.Viewport;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.life.raster.CellsPainter;
import dev.lockstep.life.raster.LiveStates;
import dev.lockstep.life.raster.PixelAxis;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;

/**
 * Makes the frames of an interactive universe. It keeps a {@link Canvas} that covers the view, has the engine redraw it
 * when the cells or the view have changed, and copies each frame out of it. In the age colouring the canvas also
 * records the ages, so it may then cover more than the view.
 */
public final class FrameRenderer implements AutoCloseable {
    /** A board of up to this many cells has the ages of all its cells tracked. */
    private static final int MAX_WHOLE_BOARD_CELLS = 1 << 22;

    /** On a larger grid, ages are tracked for this many cells around the view, so that they survive panning. */
    private static final int AGE_MARGIN = 192;

    /** Large frames are copied by several threads, because pixels that have just come from a GPU are in no cache. */
    private static final int PIXELS_PER_THREAD = 500_000;

    private final Workers workers;
    private final RuleSpec rule;
    private final Topology grid;
    private final Canvas canvas;

    /** The colouring that the canvas was last set to. */
    private Colouring colouring = Colouring.PLAIN;

    private boolean stale = true;
    private boolean timePassed;

    public FrameRenderer(RuleSpec rule, Workers workers) {
        this.workers = workers;
        this.rule = rule;
        grid = rule.topology();
        canvas = new Canvas(CellPalette.indexedStates(rule), LiveStates.of(rule.transition()), workers);
    }

    /** Returns whether the last frame showed the ages of single cells. */
    public boolean showsCellAges() {
        return colouring == Colouring.AGE && level() == 0;
    }

    public int level() {
        return canvas.view().level();
    }

    /** Marks the canvas as out of date, after a step or an edit. Only a step makes cells older. */
    public void invalidate(boolean stepped) {
        stale = true;
        timePassed |= stepped;
    }

    /** Has the engine redraw the canvas, if it is out of date. */
    public void refresh(Stepper stepper) {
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
            canvas.setView(cellAges ? withAgeMargin(view) : view, wanted);
            colouring = wanted;
            stale = true;
        }
        refresh(stepper);
        copyFrame(view, frame);
    }

    /** Draws cells that no engine holds, in the colours of their states. */
    public void draw(Cells cells, Viewport view, MemorySegment frame) {
        colouring = Colouring.STATE;
        canvas.setView(view, colouring);
        CellsPainter.draw(cells, canvas);
        stale = true;
        copyFrame(view, frame);
    }

    private boolean tracksWholeBoard() {
        return grid.isBounded()
                && (long) grid.width() * grid.height() <= MAX_WHOLE_BOARD_CELLS
                && Math.max(grid.width(), grid.height()) <= Viewport.MAX_SIDE;
    }

    private Viewport withAgeMargin(Viewport view) {
        if (tracksWholeBoard()) {
            return Viewport.of(grid.left(), grid.top(), 0, grid.width(), grid.height());
        }
        int width = Math.min(Viewport.MAX_SIDE, view.width() + 2 * AGE_MARGIN);
        int height = Math.min(Viewport.MAX_SIDE, view.height() + 2 * AGE_MARGIN);
        return width * height > Viewport.MAX_PIXELS ? view : Viewport.centredOn(view.cells(), 0, width, height);
    }

    /** Returns whether the canvas is at level 0, holds all of a view, and is not far larger than it needs to be. */
    private boolean covers(Viewport view) {
        Viewport ideal = withAgeMargin(view);
        if (tracksWholeBoard() || level() != 0) {
            return canvas.view().equals(ideal);
        }
        Box covered = canvas.view().cells();
        int x = Canvas.clampDistance(view.x().subtract(covered.x()));
        int y = Canvas.clampDistance(view.y().subtract(covered.y()));
        return Math.min(x, y) >= 0
                && x + view.width() <= canvas.view().width()
                && y + view.height() <= canvas.view().height()
                && canvas.view().pixels() / 4 <= Math.max(MAX_WHOLE_BOARD_CELLS / 4, ideal.pixels());
    }

    /** The pixels from {@code from} up to, but not including, {@code to} along one axis of a view. */
    private record Span(int from, int to) {
        static Span ofGrid(BigInteger start, int level, int pixels, int gridStart, int gridSide) {
            if (gridSide == 0) {
                return new Span(0, pixels);
            }
            PixelAxis axis = PixelAxis.of(BigInteger.valueOf(gridStart), start, level, pixels);
            return new Span(Math.clamp(axis.pixel(0), 0, pixels), Math.clamp(axis.pixel(gridSide - 1L) + 1, 0, pixels));
        }
    }

    /**
     * Copies a view from the canvas into a frame, and marks the pixels that lie outside the grid. The canvas must hold
     * every part of the view that is on the grid.
     */
    private void copyFrame(Viewport view, MemorySegment frame) {
        Span columns = Span.ofGrid(view.x(), view.level(), view.width(), grid.left(), grid.width());
        Span rows = Span.ofGrid(view.y(), view.level(), view.height(), grid.top(), grid.height());
        int length = columns.to - columns.from;
        int x = Canvas.clampDistance(view.x().subtract(canvas.view().x())) + columns.from;
        int y = Canvas.clampDistance(view.y().subtract(canvas.view().y()));
        MemorySegment pixels = canvas.pixels();
        byte outside = (byte) CellPalette.outsideIndex(colouring, rule, view.level());
        int parts = Math.clamp(view.pixels() / PIXELS_PER_THREAD, 1, Math.max(1, workers.threads() / 2));
        workers.forEach(parts, (_, part) -> {
            long top = (long) view.height() * part / parts;
            long bottom = view.height() * (part + 1L) / parts;
            if (length < view.width() || top < rows.from || bottom > rows.to) {
                frame.asSlice(top * view.width(), (bottom - top) * view.width()).fill(outside);
            }
            long first = Math.max(top, rows.from);
            long end = Math.min(bottom, rows.to);
            long rowsPerCopy = length == view.width() && length == canvas.pitch() ? end - first : 1;
            for (long row = first; length > 0 && row < end; row += rowsPerCopy) {
                MemorySegment.copy(
                        pixels,
                        (y + row) * canvas.pitch() + x,
                        frame,
                        row * view.width() + columns.from,
                        length * rowsPerCopy);
            }
        });
    }

    @Override
    public void close() {
        canvas.close();
    }
}
