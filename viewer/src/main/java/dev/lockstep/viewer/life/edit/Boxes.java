package dev.lockstep.viewer.life.edit;

import dev.lockstep.life.Box;
import dev.lockstep.life.Orientation;
import dev.lockstep.life.Rule;
import dev.lockstep.viewer.protocol.Message;
import dev.lockstep.viewer.protocol.RequestException;
import java.math.BigInteger;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Arithmetic on boxes, and their form in messages. */
public final class Boxes {
    private Boxes() {}

    public static @Nullable Message describe(@Nullable Box box) {
        return box == null
                ? null
                : new Message()
                        .put("x", box.x())
                        .put("y", box.y())
                        .put("width", box.width())
                        .put("height", box.height());
    }

    static Box read(Message message) {
        var box = new Box(
                message.bigInteger("x"),
                message.bigInteger("y"),
                message.bigInteger("width"),
                message.bigInteger("height"));
        if (box.width().max(box.height()).bitLength() > Box.MAX_LEVEL) {
            throw new RequestException("a selection's sides must be below 2^" + Box.MAX_LEVEL);
        }
        return box;
    }

    static Box shift(Box box, BigInteger dx, BigInteger dy) {
        return new Box(box.x().add(dx), box.y().add(dy), box.width(), box.height());
    }

    /** Returns the part of a box that lies on a rule's grid. */
    static Optional<Box> onGrid(Box box, Rule rule) {
        Box grid = rule.grid().orElse(box);
        BigInteger x = box.x().max(grid.x());
        BigInteger y = box.y().max(grid.y());
        BigInteger width =
                box.x().add(box.width()).min(grid.x().add(grid.width())).subtract(x);
        BigInteger height =
                box.y().add(box.height()).min(grid.y().add(grid.height())).subtract(y);
        return width.min(height).signum() > 0 ? Optional.of(new Box(x, y, width, height)) : Optional.empty();
    }

    /** Turns or mirrors a box about the cell (0, 0). */
    static Box orient(Box box, Orientation orientation) {
        Box swapped = orientation.swapsAxes() ? new Box(box.y(), box.x(), box.height(), box.width()) : box;
        return new Box(
                orientation.negatesX() ? BigInteger.ONE.subtract(swapped.x()).subtract(swapped.width()) : swapped.x(),
                orientation.negatesY() ? BigInteger.ONE.subtract(swapped.y()).subtract(swapped.height()) : swapped.y(),
                swapped.width(),
                swapped.height());
    }
}
