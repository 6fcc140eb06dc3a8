package dev.lockstep.life.format.write;

import dev.lockstep.io.TooLargeException;
import dev.lockstep.life.cells.RowWalker;
import dev.lockstep.life.format.FormatLimits;
import dev.lockstep.life.format.PatternContent;
import dev.lockstep.life.rule.RuleFamily;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes Life 1.06. That format has no comments or rule, so they go on the {@code #D} and {@code #R} lines of Life
 * 1.05. The rule is left out if it is Life.
 */
public final class Life106Writer implements PatternWriter {
    private static final long MAX_POPULATION = 2_000_000_000L;

    private final PatternContent content;
    private final Extent extent;

    public Life106Writer(PatternContent content) throws IOException {
        this.content = content;
        extent = Extent.of(content);
        Extent.require("Life 1.06", extent.reach(), FormatLimits.MAX_SIDE, "cells each way from the origin");
        Extent.require("Life 1.06", extent.population(), MAX_POPULATION, "live cells");
        Extent.requireRoomToRead("Life 1.06", content);
        if (content.rule().transition().phases() > 1 && content.generation().testBit(0)) {
            throw new TooLargeException("Life 1.06 has no generation, so an odd one of " + content.rule()
                    + (RuleFamily.alternates(content.rule()) ? ", which alternates," : ", which has B0 without S8,")
                    + " would be read as even; write RLE (.rle)");
        }
    }

    @Override
    public List<String> losses() {
        List<String> losses = new ArrayList<>(RuleLines.losses(content.rule()));
        if (content.generation().signum() != 0) {
            losses.add("Life 1.06 does not keep the generation (" + content.generation() + "); RLE and macrocell do");
        }
        return losses;
    }

    @Override
    public void writeTo(OutputStream stream) throws IOException {
        var out = new TextBuffer(stream);
        out.line("#Life 1.06");
        out.nameAndComments(content, "#D Name: ", "#D ");
        if (!content.rule().isPlainLife()) {
            out.line("#R " + RuleLines.spelling(content.rule()));
        }
        RuleLines.asComments(out, content.rule());
        long left = extent.box().x().longValueExact();
        long top = extent.box().y().longValueExact();
        RowWalker.walk(content.cells(), extent.box(), (x, y, leaf, row) -> {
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
