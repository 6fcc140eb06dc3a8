package dev.lockstep.life.analysis;

/** A component of a pattern: an {@link Orbit} whose origin is placed at (x, y). */
record PlacedOrbit(Orbit orbit, int x, int y) {
    static final long NEVER = Long.MAX_VALUE;

    /** Adds its cells at a generation. */
    void addTo(CellSet.Builder builder, long generation) {
        builder.add(orbit.phase(generation), Math.toIntExact(shiftX(generation)), Math.toIntExact(shiftY(generation)));
    }

    /** The left edge of a box around all generations that its orbit stores. */
    int left() {
        return x + orbit.left();
    }

    int top() {
        return y + orbit.top();
    }

    int right() {
        return x + orbit.right();
    }

    int bottom() {
        return y + orbit.bottom();
    }

    private long shiftX(long generation) {
        return x + orbit.wholePeriods(generation) * orbit.dx();
    }

    private long shiftY(long generation) {
        return y + orbit.wholePeriods(generation) * orbit.dy();
    }

    /**
     * The first generation from {@code from} and before {@code to} at which two components would be near enough to
     * affect each other, if each ran alone; or {@link #NEVER}. An orbit that is not closed must have been traced that
     * far.
     */
    long firstContact(PlacedOrbit other, long from, long to) {
        boolean closed = orbit.period() > 0 && other.orbit.period() > 0;
        int preperiod = Math.max(orbit.preperiod(), other.orbit.preperiod());
        if (closed
                && preperiod == 0
                && from >= 0
                && orbit.movingBox().isLeaving(other.orbit.movingBox(), (double) other.x - x, (double) other.y - y)) {
            return NEVER;
        }
        long cycles = !closed ? to : preperiod == 0 ? from : Math.clamp(preperiod, from, to);
        long early = scan(other, from, cycles);
        if (early != NEVER || cycles == to) {
            return early;
        }
        MovingBox own = orbit.movingBox();
        MovingBox theirs = other.orbit.movingBox();
        MovingBox.Span span = own.contactSpan(theirs, (double) other.x - x, (double) other.y - y);
        if (span.isEmpty()
                || orbit.phase(cycles).size() == 0
                || other.orbit.phase(cycles).size() == 0) {
            return NEVER;
        }
        long first = Math.max(cycles, (long) Math.floor(span.first()));
        long end = Double.isInfinite(span.last())
                ? first + Periods.lcm(orbit.period(), other.orbit.period())
                : (long) span.last() + 1;
        return scan(other, first, Math.min(end, to));
    }

    private long scan(PlacedOrbit other, long from, long to) {
        for (long t = from; t < to; t++) {
            if (orbit.phase(t)
                    .isNear(
                            other.orbit.phase(t),
                            other.shiftX(t) - shiftX(t),
                            other.shiftY(t) - shiftY(t),
                            orbit.rule().reach())) {
                return t;
            }
        }
        return NEVER;
    }
}
