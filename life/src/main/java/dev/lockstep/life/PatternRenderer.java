package dev.lockstep.life;

import dev.lockstep.life.render.CellPalette;
import dev.lockstep.life.render.FrameRenderer;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.MemorySegment;

/** Draws a pattern without loading it into an engine. Any thread may do so. */
public final class PatternRenderer {
    private PatternRenderer() {}

    /**
     * Draws a view into the start of an array, as {@link InteractiveUniverse#draw} does in {@link Colouring#STATE}. The edges
     * of a grid are not drawn.
     *
     * @return the 256 colours that the pixels index, each as 0xRRGGBB
     */
    public static int[] draw(Pattern pattern, Viewport view, byte[] frame) {
        RuleSpec rule = pattern.rule().spec();
        try (var renderer = new FrameRenderer(rule.onGridOf(""), new Workers(1))) {
            renderer.draw(pattern.tree(), view, MemorySegment.ofArray(frame));
        }
        return CellPalette.of(Colouring.STATE, rule, view.level());
    }
}
