package dev.lockstep.viewer.life.edit;

import dev.lockstep.life.Box;
import dev.lockstep.life.Edit;
import dev.lockstep.life.Orientation;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import dev.lockstep.viewer.protocol.RequestException;
import java.math.BigInteger;
import java.util.stream.Stream;

/** The ways to turn or flip a clip, as it is seen on the page. Squares turn by 90°, and hexagons by 60°. */
enum Turn {
    CLOCKWISE(Orientation.CLOCKWISE, 1, -1, 1, 0),
    ANTICLOCKWISE(Orientation.ANTICLOCKWISE, 0, 1, -1, 1),
    LEFT_RIGHT(Orientation.FLIP_X, -1, 1, 0, 1),
    TOP_BOTTOM(Orientation.FLIP_Y, 1, -1, 0, -1);

    /** Turning hexagons shears the squares that store them, so it is done cell by cell. */
    private static final int MAX_HEXAGONS = 1 << 24;

    private final Orientation ofSquares;

    /** On hexagons, (x, y) goes to (xx · x + xy · y, yx · x + yy · y). */
    private final int xx;

    private final int xy;
    private final int yx;
    private final int yy;

    Turn(Orientation ofSquares, int xx, int xy, int yx, int yy) {
        this.ofSquares = ofSquares;
        this.xx = xx;
        this.xy = xy;
        this.yx = yx;
        this.yy = yy;
    }

    /** Turns a clip that lies around the cell (0, 0) about that cell. */
    Clip apply(Clip clip) {
        Rule rule = clip.cells().rule();
        if (rule.isHexagonal()) {
            return clip.with(turnHexagons(clip.cells()));
        }
        if (rule.isTriangular() && ofSquares.swapsAxes()) {
            throw new RequestException("triangles can be flipped, but not turned");
        }
        // A triangle that is flipped upside down belongs in a row of the other parity.
        BigInteger down = rule.isTriangular() && this == TOP_BOTTOM ? BigInteger.ONE : BigInteger.ZERO;
        return new Clip(
                clip.cells().transform(ofSquares, BigInteger.ZERO, down),
                Boxes.shift(Boxes.orient(clip.box(), ofSquares), BigInteger.ZERO, down));
    }

    private Pattern turnHexagons(Pattern cells) {
        Box box = cells.box().orElse(Box.of(0, 0, 1, 1));
        if (cells.population().compareTo(BigInteger.valueOf(MAX_HEXAGONS)) > 0
                || Stream.of(box.x(), box.y(), box.width(), box.height())
                        .anyMatch(n -> n.bitLength() >= Integer.SIZE)) {
            throw new RequestException(
                    "at most 2^24 hexagons can be turned or flipped at once, within 2^31 cells of each other");
        }
        long[] places = cells.coordinates();
        for (int i = 0; i < places.length; i += 2) {
            long x = places[i];
            long y = places[i + 1];
            places[i] = xx * x + xy * y;
            places[i + 1] = yx * x + yy * y;
        }
        // The cells go back into the same pattern, so that they keep their generation.
        return cells.with(
                Edit.erase(cells).then(Edit.put(Pattern.ofCoordinates(cells.rule(), places, cells.cellStates()))));
    }
}
