package dev.lockstep.viewer.protocol;

/**
 * A page's request for frames of a certain size and camera position.
 *
 * @param kind {@code life} or {@code particles}. Nothing is drawn while the other kind is playing.
 * @param request the whole message, whose other fields give the camera. Each frame carries it back to the page.
 */
public record ViewRequest(String kind, int width, int height, Message request) {
    private static final int MAX_SIDE = 4096;

    public static ViewRequest of(Message request) {
        return new ViewRequest(
                request.text("kind"),
                request.integer("width", 1, MAX_SIDE),
                request.integer("height", 1, MAX_SIDE),
                request);
    }

    public int pixels() {
        return width * height;
    }
}
