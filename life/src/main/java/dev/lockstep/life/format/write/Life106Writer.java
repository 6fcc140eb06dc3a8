package dev.lockstep.life.format.write;

import dev.lockstep.io.TooLargeException;
import dev.lockstep.life.cells.RowWalker;
import dev.lockstep.life.format.FormatLimits;
import dev.lockstep.life.format.PatternContent;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes Life 1.06. Comments and any rule but Life go on the {@code #D} and {@code #R} lines of Life 1.05. */
public final class Life106Writer implements PatternWriter {
    private static final long MAX_POPULATION = 2_000_000_000L;

    private final PatternContent document;
    private final Extent extent;

    public Life106Writer(PatternContent document) throws IOException {
        this.document = document;
        extent = Extent.of(document);
        Extent.require("Life 1.06", extent.reach(), FormatLimits.MAX_SIDE, "cells each way from the origin");
        Extent.require("Life 1.06", extent.population(), MAX_POPULATION, "live cells");
        Extent.requireRoomToRead("Life 1.06", document);
        if (document.rule().transition().strobes() && document.generation().testBit(0)) {
            throw new TooLargeException("Life 1.06 has no generation, so an odd one of " + document.rule()
                    + ", which has B0 without S8, would be read as even; write RLE (.rle)");
        }
    }

    @Override
    public List<String> losses() {
        return document.generation().signum() == 0
                ? List.of()
                : List.of(
                        "Life 1.06 does not keep the generation (" + document.generation() + "); RLE and macrocell do");
    }

    @Override
    public void writeTo(OutputStream stream) throws IOException {
        var out = new TextBuffer(stream);
        out.line("#Life 1.06");
        out.notes(document, "#D Name: ", "#D ");
        if (!document.rule().isPlainLife()) {
            out.line("#R " + document.rule());
        }
        long left = extent.box().x().longValueExact();
        long top = extent.box().y().longValueExact();
        RowWalker.walk(document.cells(), extent.box(), (x, y, leaf, row) -> {
            for (long cells = leaf.occupied(row); cells != 0; cells &= cells - 1) {
                out.number(left + x + Long.numberOfTrailingZeros(cells));
                out.put(' ');
                out.number(top + y);
                out.put('\n');
            }
        });
        out.flush();
    }
}
