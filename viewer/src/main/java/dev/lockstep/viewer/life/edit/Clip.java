package dev.lockstep.viewer.life.edit;

import dev.lockstep.life.Box;
import dev.lockstep.life.Pattern;
import dev.lockstep.viewer.protocol.RequestException;
import java.math.BigInteger;

/** Cells on the unbounded plane, and a box around them, which may have empty margins. */
record Clip(Pattern cells, Box box) {
    /** Takes the cells of a pattern, in their bounding box. */
    static Clip of(Pattern pattern) {
        return of(pattern, pattern.box().orElseThrow(() -> new RequestException("that pattern has no cells to paste")));
    }

    static Clip of(Pattern pattern, Box box) {
        return new Clip(pattern.withRule(pattern.rule().withGrid("")), box);
    }

    /** Moves the clip. It goes one cell further to the right if its triangles would otherwise be turned over. */
    Clip shift(BigInteger dx, BigInteger dy) {
        BigInteger right = allowedX(dx, dy);
        return new Clip(cells.shift(right, dy), Boxes.shift(box, right, dy));
    }

    /** Returns x, or x + 1 if the cells are triangles and x + y is odd. */
    BigInteger allowedX(BigInteger x, BigInteger y) {
        return cells.rule().isTriangular() && x.add(y).testBit(0) ? x.add(BigInteger.ONE) : x;
    }

    /** Moves the middle of the box to (0, 0). */
    Clip centred() {
        return shift(
                box.x().add(box.width().shiftRight(1)).negate(),
                box.y().add(box.height().shiftRight(1)).negate());
    }

    /** Gives the box the middle of another. Halves are rounded towards zero, so that turning back leads to the same place. */
    Clip centredOn(Box other) {
        return shift(
                other.x()
                        .subtract(box.x())
                        .add(other.width().subtract(box.width()).divide(BigInteger.TWO)),
                other.y()
                        .subtract(box.y())
                        .add(other.height().subtract(box.height()).divide(BigInteger.TWO)));
    }

    /** Returns a clip of other cells in their bounding box, or in this box if there are none. */
    Clip with(Pattern other) {
        return new Clip(other, other.box().orElse(box));
    }
}
