package dev.lockstep.life.format.write;

import dev.lockstep.life.Box;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.RowWalker;
import dev.lockstep.life.format.PatternContent;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Writes a {@code .cells} picture, with every row as wide as the pattern. */
public final class PlaintextWriter implements PatternWriter {
    /** The limit on the bounding box, each of whose cells takes a byte of the file. */
    private static final long MAX_AREA = 5_000_000_000L;

    private final PatternContent content;
    private final Extent extent;

    public PlaintextWriter(PatternContent content) throws IOException {
        this.content = content;
        extent = Extent.of(content);
        Box box = extent.box();
        Extent.require("plaintext (.cells)", box.width().multiply(box.height()), MAX_AREA, "cells, dead or alive");
        Extent.requireRoomToRead("plaintext (.cells)", content);
    }

    @Override
    public List<String> losses() {
        List<String> lost = new ArrayList<>();
        if (!content.rule().isPlainLife()) {
            lost.add("the rule (" + content.rule() + ")");
        }
        if (content.generation().signum() != 0) {
            lost.add("the generation (" + content.generation() + ")");
        }
        if (!extent.startsAtOrigin()) {
            lost.add("the position (" + extent.box().x() + "," + extent.box().y() + ")");
        }
        return lost.isEmpty()
                ? List.of()
                : List.of("plaintext does not keep " + String.join(" or ", lost) + "; RLE and macrocell do");
    }

    @Override
    public void writeTo(OutputStream stream) throws IOException {
        var out = new TextBuffer(stream);
        out.nameAndComments(content, "!Name: ", "!");
        var picture = new Picture(out, extent.box().width().longValueExact());
        RowWalker.walk(content.cells(), extent.box(), picture);
        picture.skipTo(0, extent.box().height().longValueExact());
        out.flush();
    }

    private static final class Picture implements RowWalker.Visitor {
        private final TextBuffer out;
        private final long width;
        private long column;
        private long row;

        Picture(TextBuffer out, long width) {
            this.out = out;
            this.width = width;
        }

        @Override
        public void visit(long x, long y, Leaf leaf, int leafRow) throws IOException {
            for (long cells = leaf.occupied(leafRow); cells != 0; cells &= cells - 1) {
                skipTo(x + Long.numberOfTrailingZeros(cells), y);
                out.put('O');
                column++;
            }
        }

        void skipTo(long x, long y) throws IOException {
            for (; row < y; row++) {
                dots(width);
                out.put('\n');
                column = 0;
            }
            dots(x);
        }

        private void dots(long until) throws IOException {
            for (; column < until; column++) {
                out.put('.');
            }
        }
    }
}
