package dev.lockstep.viewer.life.edit;

import dev.lockstep.life.Box;
import dev.lockstep.life.Edit;
import dev.lockstep.life.Engine;
import dev.lockstep.life.InteractiveUniverse;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import dev.lockstep.life.Soup;
import dev.lockstep.life.Universe;
import dev.lockstep.runtime.Device;
import dev.lockstep.viewer.life.history.UndoableUniverse;
import dev.lockstep.viewer.protocol.RequestException;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Reads and changes the cells in the selection, and puts clips down. Each change is one step of undo. */
final class SelectionEditor {
    /** Random cells do not compress, so this many take 32 MiB for each bit of a state. */
    private static final long MAX_RANDOM_AREA = 1L << 28;

    /**
     * The cell about which hexagons or triangles were last turned, and the selection that this left. Their boxes do not turn into
     * boxes with the same middle, so a series of turns keeps to one cell. Turning back then leads to the same place.
     */
    private record Pivot(BigInteger x, BigInteger y, Box selection) {
        static Pivot of(Clip clip) {
            Box centred = clip.centred().box();
            return new Pivot(
                    clip.box().x().subtract(centred.x()), clip.box().y().subtract(centred.y()), clip.box());
        }
    }

    private final UndoableUniverse undoable;
    private @Nullable Pivot pivot;

    SelectionEditor(UndoableUniverse undoable) {
        this.undoable = undoable;
    }

    private InteractiveUniverse universe() {
        return undoable.universe();
    }

    private Box box() {
        Box selection = undoable.selection();
        if (selection == null) {
            throw new RequestException("nothing is selected");
        }
        return selection;
    }

    Clip selected() {
        return read(box());
    }

    private Clip read(Box box) {
        return Clip.of(universe().crop(box), box);
    }

    void select(Box box) {
        undoable.select(onGrid(box));
    }

    private @Nullable Box onGrid(Box box) {
        return Boxes.onGrid(box, universe().rule()).orElse(null);
    }

    void selectAll() {
        select(universe().box().orElseThrow(() -> new RequestException("there are no cells to select")));
    }

    void shrink() {
        select(selected().cells().box().orElseThrow(() -> new RequestException("the selection has no cells")));
    }

    /** Empties the selection, and returns what it held. */
    Clip clear() {
        Clip selected = selected();
        edit(Edit.erase(selected.cells()), box());
        return selected;
    }

    void clearOutside() {
        Box kept = box();
        edit(Edit.erase(universe().snapshot().with(Edit.fill(kept, 0))), kept);
    }

    /** Replaces the selection with the cells of a soup of its size, in one state. */
    void fill(double density, int state, long seed) {
        Box box = box();
        if (box.width().multiply(box.height()).compareTo(BigInteger.valueOf(MAX_RANDOM_AREA)) > 0) {
            throw new RequestException("at most 2^28 cells can be filled at random: for more, start a soup");
        }
        var soup = new Soup(box.width().intValue(), box.height().intValue(), density, seed);
        Pattern random;
        try (var source = Universe.of(
                soup, Rule.LIFE, universe().options().withEngine(Engine.DENSE).withDevice(Device.CPU))) {
            Box grid = source.rule().grid().orElseThrow();
            random = source.snapshot()
                    .withRule(Rule.LIFE)
                    .shift(box.x().subtract(grid.x()), box.y().subtract(grid.y()));
        }
        Pattern filled = empty().with(Edit.fill(box, state));
        edit(Edit.erase(selected().cells()).then(Edit.put(filled.intersection(empty().with(Edit.put(random))))), box);
    }

    /** Turns the selection about its middle. Cells that lie where it ends up are kept. */
    void turn(Turn turn) {
        Clip before = selected();
        Rule rule = before.cells().rule();
        if (!rule.isHexagonal() && !rule.isTriangular()) {
            Clip after = turn.apply(before.centred()).centredOn(before.box());
            put(after, PasteMode.OR, before, after.box());
            return;
        }
        Pivot about = pivot != null && pivot.selection.equals(before.box()) ? pivot : Pivot.of(before);
        Clip after =
                turn.apply(before.shift(about.x.negate(), about.y.negate())).shift(about.x, about.y);
        put(after, PasteMode.OR, before, after.box());
        pivot = new Pivot(about.x, about.y, box());
    }

    /**
     * Puts a clip down in its own place.
     *
     * @param lifted cells that are erased first, because the clip was made from them
     * @param selection the selection afterwards
     * @throws RuleException if a cell would lie outside the grid
     */
    void put(Clip clip, PasteMode mode, @Nullable Clip lifted, @Nullable Box selection) {
        Edit edit = Edit.put(clip.cells().withRule(universe().rule()));
        Edit erasure = Edit.erase(lifted == null ? empty() : lifted.cells());
        if (mode != PasteMode.OR) {
            Pattern under = empty().with(Edit.put(read(clip.box()).cells())).with(erasure);
            edit = mode == PasteMode.COPY
                    ? Edit.erase(under).then(edit)
                    : edit.then(Edit.erase(under.intersection(empty().with(edit))));
        }
        edit(erasure.then(edit), selection == null ? null : onGrid(selection));
    }

    /** Patterns are combined at generation 0, because under some rules those of odd and even generations cannot be. */
    private Pattern empty() {
        return Pattern.empty(universe().rule().withGrid(""));
    }

    private void edit(Edit edit, @Nullable Box selection) {
        undoable.edit(edit, selection, new Object());
    }
}
