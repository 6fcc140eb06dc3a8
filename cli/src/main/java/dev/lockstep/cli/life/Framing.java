package dev.lockstep.cli.life;

import dev.lockstep.cli.picture.Dimensions;
import dev.lockstep.life.Box;
import dev.lockstep.life.InteractiveUniverse;
import dev.lockstep.life.Viewport;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Optional;

/**
 * How a box of cells becomes a picture: through a view, each of whose pixels is magnified to a square.
 *
 * @param scale the side of that square. The view's squares cover the picture, and may stick out at the right and below.
 */
record Framing(Viewport view, int scale, Dimensions size) {
    /** With no size given, a picture is no larger than this, and is magnified no further than to the second. */
    static final Dimensions LARGEST = new Dimensions(1920, 1080);

    private static final Dimensions MAGNIFIED = new Dimensions(960, 720);
    private static final int USUAL_SCALE = 16;

    /** From this scale on, a line of ground parts the cells. */
    private static final int PARTED_SCALE = 6;

    static Framing of(Box box, Optional<Dimensions> given) {
        Dimensions room = given.orElse(LARGEST);
        int level = Viewport.fitting(box, room.width(), room.height()).level();
        Dimensions least = new Dimensions(pixels(box.x(), box.width(), level), pixels(box.y(), box.height(), level));
        int scale = given.isPresent() ? times(least, room) : Math.min(USUAL_SCALE, times(least, MAGNIFIED));
        Dimensions size = given.orElse(new Dimensions(least.width() * scale, least.height() * scale));
        return new Framing(
                Viewport.centredOn(box, level, Math.ceilDiv(size.width(), scale), Math.ceilDiv(size.height(), scale)),
                scale,
                size);
    }

    private static int pixels(BigInteger from, BigInteger cells, int level) {
        BigInteger last = from.add(cells).subtract(BigInteger.ONE);
        return 1 + last.shiftRight(level).subtract(from.shiftRight(level)).intValueExact();
    }

    private static int times(Dimensions small, Dimensions large) {
        return Math.max(1, Math.min(large.width() / small.width(), large.height() / small.height()));
    }

    /** Writes the picture of a frame of the view, from the view's top-left corner on. */
    void magnify(byte[] frame, byte[] picture) {
        int width = size.width();
        int solid = scale >= PARTED_SCALE && view.level() == 0 ? scale - 1 : scale;
        for (int y = 0; y < size.height(); y++) {
            int line = y % scale;
            if (line > 0 && line < solid) {
                System.arraycopy(picture, (y - 1) * width, picture, y * width, width);
            } else if (scale == 1) {
                System.arraycopy(frame, y * width, picture, y * width, width);
            } else {
                for (int x = 0; x < width; x += scale) {
                    byte index = frame[y / scale * view.width() + x / scale];
                    byte between = index == (byte) InteractiveUniverse.OUTSIDE_INDEX
                            ? index
                            : (byte) InteractiveUniverse.EMPTY_INDEX;
                    Arrays.fill(picture, y * width + x, y * width + Math.min(width, x + scale), between);
                    Arrays.fill(
                            picture,
                            y * width + x,
                            y * width + Math.min(width, x + solid),
                            line == 0 ? index : between);
                }
            }
        }
    }
}
