package dev.lockstep.life.render;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.lockstep.life.Box;
import dev.lockstep.life.Colouring;
import dev.lockstep.life.Viewport;
import dev.lockstep.life.cells.CellArrays;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Clipper;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.life.raster.LiveStates;
import dev.lockstep.life.raster.PaletteIndexes;
import dev.lockstep.runtime.host.Workers;
import java.math.BigInteger;

/** Reads the cells in a box from any engine, by having it draw them with each state as its own palette index. */
public final class CellReader {
    private CellReader() {}

    /** Returns whether a box is small enough to be drawn. */
    public static boolean canRead(Box box) {
        return box.width().max(box.height()).compareTo(BigInteger.valueOf(Viewport.MAX_SIDE)) <= 0
                && box.width().intValue() * box.height().intValue() <= Viewport.MAX_PIXELS;
    }

    public static Cells read(Stepper stepper, Box box, Workers workers) {
        try (var canvas = new Canvas(PaletteIndexes.UNSHARED, LiveStates.ALL, workers)) {
            canvas.setView(
                    new Viewport(
                            box.x(),
                            box.y(),
                            0,
                            box.width().intValue(),
                            box.height().intValue()),
                    Colouring.STATE);
            stepper.draw(canvas);
            Cells rows = CellArrays.ofStates(canvas.pixels().toArray(JAVA_BYTE), canvas.pitch());
            return Clipper.clip(rows.translate(box.x(), box.y()), box);
        }
    }
}
