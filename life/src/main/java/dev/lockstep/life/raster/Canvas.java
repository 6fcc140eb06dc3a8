package dev.lockstep.life.raster;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.lockstep.life.Colouring;
import dev.lockstep.life.Viewport;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The surface that an engine draws on, with one palette index for each pixel of a view. An engine calls {@link #onHost}
 * or {@link #onGpu} to draw on the CPU or on a GPU.
 *
 * <p>In the age colouring each drawing builds on the last one, so the pixels are also the record of ages. They stay on
 * the device that drew them until another device needs them.
 */
public final class Canvas implements AutoCloseable {
    private final int states;
    private final LiveStates liveStates;
    private final Workers workers;
    private final HostCanvas host;
    private @Nullable GpuCanvas gpuCanvas;

    private Viewport view = Viewport.of(0, 0, 0, 1, 1);
    private Colouring colouring = Colouring.PLAIN;
    private int ageIncrement;
    private boolean drawnOnGpu;

    /** Makes a canvas for a rule with the given number of states, of which some are alive. */
    public Canvas(int states, LiveStates liveStates, Workers workers) {
        this.states = states;
        this.liveStates = liveStates;
        this.workers = workers;
        host = new HostCanvas(this);
        host.resize();
    }

    public Viewport view() {
        return view;
    }

    Colouring colouring() {
        return colouring;
    }

    int states() {
        return states;
    }

    LiveStates liveStates() {
        return liveStates;
    }

    /** Returns the passes that an engine must draw and finish, in order, to make one drawing of the view. */
    public List<DrawingPass> passes() {
        return view.level() > 0 && liveStates.hasTrails()
                ? List.of(new DrawingPass(liveStates, false), new DrawingPass(LiveStates.ALL, true))
                : List.of(new DrawingPass(LiveStates.ALL, false));
    }

    Workers workers() {
        return workers;
    }

    /** Returns what the next drawing adds to the age of an unchanged pixel: 1 if time has passed, and otherwise 0. */
    int ageIncrement() {
        return ageIncrement;
    }

    /** Says whether time has passed since the last drawing. */
    public void setTimePassed(boolean passed) {
        ageIncrement = passed ? 1 : 0;
    }

    /**
     * Returns the bytes from one row of {@link #pixels} to the next, which is the width rounded up to a multiple of 64.
     */
    public int pitch() {
        return Math.ceilDiv(view.width(), Long.SIZE) * Long.SIZE;
    }

    /** Returns the last drawing, which is valid until the next call that changes the canvas. */
    public MemorySegment pixels() {
        return drawnOnGpu && gpuCanvas != null ? gpuCanvas.pixels() : MemorySegment.ofArray(host.pixels());
    }

    /** Changes the view or the colouring. Ages are kept where the old and the new view overlap. */
    public void setView(Viewport next, Colouring nextColouring) {
        boolean keep = colouring == Colouring.AGE && nextColouring == colouring && next.level() == view.level();
        Viewport last = view;
        int lastPitch = pitch();
        byte[] ages = keep ? pixels().toArray(JAVA_BYTE) : new byte[0];
        view = next;
        colouring = nextColouring;
        drawnOnGpu = false;
        host.resize();
        if (colouring == Colouring.AGE) {
            Arrays.fill(host.pixels(), (byte) PaletteIndexes.EMPTY);
        }
        if (keep) {
            copyAges(ages, last, lastPitch);
        }
    }

    private void copyAges(byte[] ages, Viewport last, int lastPitch) {
        int dx = clampDistance(last.x().subtract(view.x()));
        int dy = clampDistance(last.y().subtract(view.y()));
        int from = Math.max(0, dx);
        int length = Math.min(view.width(), dx + last.width()) - from;
        for (int y = Math.max(0, dy); length > 0 && y < Math.min(view.height(), dy + last.height()); y++) {
            System.arraycopy(ages, (y - dy) * lastPitch + from - dx, host.pixels(), y * pitch() + from, length);
        }
    }

    /** Clamps a distance in pixels to an int. The limit is so large that two views that far apart cannot overlap. */
    public static int clampDistance(BigInteger pixels) {
        return (int) Math.clamp(pixels.doubleValue(), -Viewport.MAX_SIDE, Viewport.MAX_SIDE);
    }

    /** Returns the mapping to pixels for the columns of an engine whose column 0 is at x = {@code left}. */
    public PixelAxis columns(BigInteger left) {
        return PixelAxis.of(left, view.x(), view.level(), view.width());
    }

    /** Returns the mapping to pixels for the rows of an engine whose row 0 is at y = {@code top}. */
    public PixelAxis rows(BigInteger top) {
        return PixelAxis.of(top, view.y(), view.level(), view.height());
    }

    /** Begins a drawing on the CPU. */
    public HostCanvas onHost() {
        if (drawnOnGpu && colouring == Colouring.AGE) {
            MemorySegment.ofArray(host.pixels()).copyFrom(pixels());
        }
        drawnOnGpu = false;
        return host;
    }

    /** Begins a drawing on a GPU. */
    public GpuCanvas onGpu(Gpu gpu) {
        GpuCanvas target = gpuCanvas;
        if (target == null || !target.canServe(gpu, bytes())) {
            onHost();
            close();
            target = new GpuCanvas(gpu, this);
            gpuCanvas = target;
        }
        if (!drawnOnGpu && colouring == Colouring.AGE) {
            target.upload(host.pixels());
        }
        drawnOnGpu = true;
        return target;
    }

    int bytes() {
        return pitch() * view.height();
    }

    /** Frees the canvas's GPU memory. */
    @Override
    public void close() {
        GpuCanvas old = gpuCanvas;
        gpuCanvas = null;
        drawnOnGpu = false;
        if (old != null) {
            old.close();
        }
    }
}
