package dev.lockstep.viewer.wire;

/**
 * What a page wants to see.
 *
 * @param kind {@code life} or {@code particles}. Nothing is drawn for a view of the kind that is not playing.
 * @param request the whole message, whose other fields say where to look. Each frame carries it back.
 */
public record View(String kind, int width, int height, Message request) {
    private static final int MAX_SIDE = 4096;

    public static View of(Message request) {
        return new View(
                request.text("kind"),
                request.integer("width", 1, MAX_SIDE),
                request.integer("height", 1, MAX_SIDE),
                request);
    }

    public int pixels() {
        return width * height;
    }
}
