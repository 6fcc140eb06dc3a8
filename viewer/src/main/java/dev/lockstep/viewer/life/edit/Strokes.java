package dev.lockstep.viewer.life.edit;

import dev.lockstep.life.Box;
import dev.lockstep.life.Cell;
import dev.lockstep.life.Edit;
import dev.lockstep.life.InteractiveUniverse;
import dev.lockstep.life.Rule;
import dev.lockstep.viewer.protocol.Message;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Reads the commands that draw single cells. */
final class Strokes {
    private Strokes() {}

    /** Reads an {@code edit} command, whose cells are pairs of offsets from (x, y). */
    static Edit stroke(Message command, Rule rule) {
        BigInteger x = command.bigInteger("x");
        BigInteger y = command.bigInteger("y");
        int state = state(command, rule);
        int[] offsets = command.integers("cells");
        var cells = new ArrayList<Cell>();
        for (int i = 0; i + 1 < offsets.length; i += 2) {
            cells.add(
                    new Cell(x.add(BigInteger.valueOf(offsets[i])), y.add(BigInteger.valueOf(offsets[i + 1])), state));
        }
        return Edit.of(cells);
    }

    /** Reads a {@code flip} command, which erases a cell that is in the given state, and otherwise sets it to that state. */
    static Edit flip(Message command, InteractiveUniverse universe) {
        BigInteger x = command.bigInteger("x");
        BigInteger y = command.bigInteger("y");
        int state = state(command, universe.rule());
        int before =
                universe.crop(new Box(x, y, BigInteger.ONE, BigInteger.ONE)).state(x, y);
        return Edit.of(List.of(new Cell(x, y, before == state ? 0 : state)));
    }

    static int state(Message command, Rule rule) {
        return command.has("state") ? command.integer("state", 0, rule.states() - 1) : 1;
    }
}
