package dev.lockstep.life.format.write;

import dev.lockstep.io.TooLargeException;
import dev.lockstep.life.Box;
import dev.lockstep.life.cells.RowWalker;
import dev.lockstep.life.format.FormatLimits;
import dev.lockstep.life.format.PatternContent;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.util.List;

/** Writes RLE, with Golly's {@code #CXRLE} line for the position and the generation. */
public final class RleWriter implements PatternWriter {
    private static final BigInteger GOLLY_MAX_COORDINATE = BigInteger.valueOf(Integer.MAX_VALUE);

    private final PatternContent content;
    private final Extent extent;

    public RleWriter(PatternContent content) throws TooLargeException {
        this.content = content;
        extent = Extent.of(content);
        Extent.require("RLE", extent.box().width().max(extent.box().height()), FormatLimits.MAX_SIDE, "cells a side");
        Extent.require("RLE", extent.population(), FormatLimits.MAX_RLE_CELLS, "live cells");
        Extent.requireRoomToRead("RLE", content);
    }

    /** Returns whether Golly could read the pattern from RLE. */
    static boolean suitsGolly(PatternContent content) {
        try {
            return new RleWriter(content).losses().isEmpty();
        } catch (TooLargeException e) {
            return false;
        }
    }

    @Override
    public List<String> losses() {
        return isTooFarForGolly()
                ? List.of("Golly cannot read a position this far out from RLE; it can from macrocell (.mc)")
                : List.of();
    }

    @Override
    public List<String> lossesIfGzipped() {
        return isTooFarForGolly() ? losses() : RuleLines.losses(content.rule());
    }

    private boolean isTooFarForGolly() {
        return extent.reach().compareTo(GOLLY_MAX_COORDINATE) > 0;
    }

    @Override
    public void writeTo(OutputStream stream) throws IOException {
        var out = new TextBuffer(stream);
        Box box = extent.box();
        var grid = content.rule().topology();
        boolean hasGeneration = content.generation().signum() != 0;
        // Golly heeds this line only if it comes first. Without it, a pattern on a bounded grid would be centred.
        if (hasGeneration || !extent.startsAtOrigin() || grid.width() > 0 || grid.height() > 0) {
            out.line("#CXRLE Pos=" + box.x() + "," + box.y() + (hasGeneration ? " Gen=" + content.generation() : ""));
        }
        out.nameAndComments(content, "#N ", "#C ");
        RuleLines.markBuiltIn(out, content.rule());
        String size = extent.isEmpty() ? "x = 0, y = 0" : "x = " + box.width() + ", y = " + box.height();
        out.line(size + ", rule = " + RuleLines.spelling(content.rule()));
        var runs = new RunEncoder(out, content.rule().transition().states());
        RowWalker.walk(content.cells(), box, runs);
        runs.finish();
        RuleLines.paste(out, content.rule());
        out.flush();
    }
}
