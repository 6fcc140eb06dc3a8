package dev.lockstep.viewer.life.history;

import org.jspecify.annotations.Nullable;

/** Records whether the cells that an edit left have been saved. */
final class Drawing {
    private final @Nullable Drawing superseded;
    private volatile boolean saved;

    /** Takes the drawing to which the edit was made, if there was no run in between. That one no longer needs to be saved. */
    Drawing(@Nullable Drawing superseded) {
        this.superseded = superseded;
    }

    /** Returns the drawing that this becomes under another rule. */
    Drawing converted() {
        var next = new Drawing(this);
        next.saved = saved;
        return next;
    }

    @Nullable
    Drawing superseded() {
        return superseded;
    }

    boolean isSaved() {
        return saved;
    }

    void markSaved() {
        saved = true;
    }
}
