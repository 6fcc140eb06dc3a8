package dev.lockstep.life.analysis;

/**
 * A box that moves at a constant velocity, and contains every phase of a periodic shape. It has a margin if the rule's {@link SumRule#reach} is more than 2. Speeds are in cells per
 * generation.
 */
public record MovingBox(double left, double top, double right, double bottom, double speedX, double speedY) {
    /** Shapes affect each other only when their boxes are at most two apart. The extra quarter allows for rounding. */
    private static final double NEAR = 2.25;

    /** The generations from {@code first} to {@code last}, either of which may be infinite. */
    public record Span(double first, double last) {
        public boolean isEmpty() {
            return first > last;
        }
    }

    /**
     * The generations during which another box, offset by (dx, dy), is near enough for their cells to affect each
     * other.
     */
    public Span contactSpan(MovingBox other, double dx, double dy) {
        Span across = overlap(left - NEAR - other.right - dx, right + NEAR - other.left - dx, other.speedX - speedX);
        Span down = overlap(top - NEAR - other.bottom - dy, bottom + NEAR - other.top - dy, other.speedY - speedY);
        return new Span(Math.max(across.first, down.first), Math.min(across.last, down.last));
    }

    /** Whether another box, offset by (dx, dy), is clear of this one along an axis and comes no nearer. This is a quick test. */
    boolean isLeaving(MovingBox other, double dx, double dy) {
        double across = other.speedX - speedX;
        double down = other.speedY - speedY;
        return (across >= 0 && other.left + dx > right + NEAR)
                || (across <= 0 && other.right + dx < left - NEAR)
                || (down >= 0 && other.top + dy > bottom + NEAR)
                || (down <= 0 && other.bottom + dy < top - NEAR);
    }

    /** The times t at which speed · t lies between two bounds. */
    private static Span overlap(double low, double high, double speed) {
        double always = low <= 0 && high >= 0 ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        double first = speed == 0 ? -always : Math.min(low / speed, high / speed);
        double last = speed == 0 ? always : Math.max(low / speed, high / speed);
        return new Span(first, last);
    }
}
