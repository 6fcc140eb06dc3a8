package dev.lockstep.life.raster;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.lockstep.life.Colouring;
import dev.lockstep.life.Viewport;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The palette indexes of a view. In the age colouring each drawing builds on the last, so the pixels are also the
 * record of ages. They stay on the device that drew them until another needs them.
 */
public final class Canvas implements AutoCloseable {
    private final int states;
    private final Workers workers;
    private final HostCanvas host;
    private @Nullable GpuCanvas card;

    private Viewport view = Viewport.of(0, 0, 0, 1, 1);
    private Colouring colouring = Colouring.PLAIN;
    private int tick;
    private boolean drawnOnCard;

    /** A canvas for a rule with so many states. */
    public Canvas(int states, Workers workers) {
        this.states = states;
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

    Workers workers() {
        return workers;
    }

    /** 1 if the next drawing makes what it finds unchanged older, and else 0. */
    int tick() {
        return tick;
    }

    /** Says whether time has passed since the last drawing. */
    public void setTimePassed(boolean passed) {
        tick = passed ? 1 : 0;
    }

    /** Bytes from one row of {@link #pixels} to the next: whole words of cells. */
    public int pitch() {
        return Math.ceilDiv(view.width(), Long.SIZE) * Long.SIZE;
    }

    /** The last drawing, until the next call that changes the canvas. */
    public MemorySegment pixels() {
        return drawnOnCard && card != null ? card.pixels() : MemorySegment.ofArray(host.pixels());
    }

    /** Moves to another view or colouring. Ages are kept where the two views overlap. */
    public void aim(Viewport next, Colouring nextColouring) {
        boolean keep = colouring == Colouring.AGE && nextColouring == colouring && next.level() == view.level();
        Viewport last = view;
        int lastPitch = pitch();
        byte[] ages = keep ? pixels().toArray(JAVA_BYTE) : new byte[0];
        view = next;
        colouring = nextColouring;
        drawnOnCard = false;
        host.resize();
        if (colouring == Colouring.AGE) {
            Arrays.fill(host.pixels(), (byte) PaletteIndexes.GROUND);
        }
        if (keep) {
            carry(ages, last, lastPitch);
        }
    }

    private void carry(byte[] ages, Viewport last, int lastPitch) {
        int dx = near(last.x().subtract(view.x()));
        int dy = near(last.y().subtract(view.y()));
        int from = Math.max(0, dx);
        int length = Math.min(view.width(), dx + last.width()) - from;
        for (int y = Math.max(0, dy); length > 0 && y < Math.min(view.height(), dy + last.height()); y++) {
            System.arraycopy(ages, (y - dy) * lastPitch + from - dx, host.pixels(), y * pitch() + from, length);
        }
    }

    /** A distance in pixels, cut to one at which no two views overlap. */
    public static int near(BigInteger pixels) {
        return (int) Math.clamp(pixels.doubleValue(), -Viewport.MAX_SIDE, Viewport.MAX_SIDE);
    }

    /** The columns of an engine whose column 0 is the cell {@code left}. */
    public PixelAxis columns(BigInteger left) {
        return PixelAxis.of(left, view.x(), view.level(), view.width());
    }

    /** The rows of an engine whose row 0 is the cell {@code top}. */
    public PixelAxis rows(BigInteger top) {
        return PixelAxis.of(top, view.y(), view.level(), view.height());
    }

    /** Begins a drawing on the CPU. */
    public HostCanvas onHost() {
        if (drawnOnCard && colouring == Colouring.AGE) {
            MemorySegment.ofArray(host.pixels()).copyFrom(pixels());
        }
        drawnOnCard = false;
        return host;
    }

    /** Begins a drawing on a GPU. */
    public GpuCanvas on(Gpu gpu) {
        GpuCanvas ready = card;
        if (ready == null || !ready.holds(gpu, bytes())) {
            onHost();
            close();
            ready = new GpuCanvas(gpu, this);
            card = ready;
        }
        if (!drawnOnCard && colouring == Colouring.AGE) {
            ready.upload(host.pixels());
        }
        drawnOnCard = true;
        return ready;
    }

    int bytes() {
        return pitch() * view.height();
    }

    /** Frees what it holds on a GPU. */
    @Override
    public void close() {
        GpuCanvas old = card;
        card = null;
        drawnOnCard = false;
        if (old != null) {
            old.close();
        }
    }
}
