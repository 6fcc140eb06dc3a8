package dev.lockstep.viewer.life;

import dev.lockstep.life.Colouring;
import dev.lockstep.life.InteractiveUniverse;
import dev.lockstep.life.Rule;
import dev.lockstep.viewer.life.edit.Boxes;
import dev.lockstep.viewer.life.history.PatternSource;
import dev.lockstep.viewer.life.history.UndoableUniverse;
import dev.lockstep.viewer.life.history.Version;
import dev.lockstep.viewer.protocol.Message;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Describes a Life universe and its history for the page. */
final class LifeStatus {
    private LifeStatus() {}

    static Message of(UndoableUniverse undoable, SoupForm form) {
        InteractiveUniverse universe = undoable.universe();
        Rule rule = universe.rule();
        PatternSource source = undoable.version().source();
        return new Message()
                .put("name", source.name())
                .put("hasComments", !source.comments().isEmpty())
                .put("detail", rule.toString())
                .put("grid", Boxes.describe(rule.grid().orElse(null)))
                .put("cellShape", rule.isHexagonal() ? "hexagon" : rule.isTriangular() ? "triangle" : "square")
                .put("soup", source.soup() != null)
                .put("soupForm", source.soup() != null ? form.describe() : form.describeUnseeded())
                .put("engine", universe.engine())
                .put("colouring", universe.colouring())
                .put("colourings", Message.enumNames(Colouring.class))
                .put("colourNote", universe.describeColours())
                .put("states", states(rule))
                .put("start", undoable.version().start().generation())
                .put("canUndo", undoable.canUndo())
                .put("canRedo", undoable.canRedo())
                .put("unsaved", unsaved(undoable.unsavedDrawings()));
    }

    /** Lists the colour and the name of each state, unless cells are simply dead or alive. */
    private static List<Map<String, Object>> states(Rule rule) {
        return IntStream.range(0, rule.hasStateColours() ? rule.states() : 0)
                .mapToObj(state -> Map.<String, Object>of(
                        "colour",
                        rule.stateColour(state),
                        "name",
                        rule.stateName(state).orElse("")))
                .toList();
    }

    /** Counts the unsaved drawings, and names the latest. */
    private static @Nullable Message unsaved(List<Version> drawings) {
        return drawings.isEmpty()
                ? null
                : new Message()
                        .put("count", drawings.size())
                        .put("name", drawings.getFirst().source().name())
                        .put("time", drawings.getFirst().generation());
    }
}
