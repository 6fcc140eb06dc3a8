package dev.lockstep.life;

import dev.lockstep.runtime.Monitor;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/** Chooses the cells that a picture shows when no window is given. */
final class WindowFinder {
    /** The margin around the live cells is the longer side of their box divided by this. */
    private static final BigInteger MARGIN_DIVISOR = BigInteger.valueOf(32);

    private static final BigInteger MIN_MARGIN = BigInteger.TWO;

    private WindowFinder() {}

    /**
     * Returns the whole grid, if it is small or the cells span half of it. Otherwise it returns a box, with a margin,
     * around all cells that are not in state 0 at the given times, which are counted from now.
     */
    static Box find(InteractiveUniverse universe, List<BigInteger> times, Monitor monitor) {
        Optional<Box> grid = universe.rule().grid();
        Optional<Box> now = universe.box();
        if (grid.isPresent()
                && (isSmall(grid.get())
                        || now.filter(box -> spansHalf(box, grid.get())).isPresent())) {
            return grid.get();
        }
        Optional<Box> seen = times.getLast().signum() == 0 ? now : boxOfTrialRun(universe, times, monitor);
        Box box = seen.or(() -> now).orElse(Box.of(0, 0, 1, 1));
        BigInteger margin = box.width().max(box.height()).divide(MARGIN_DIVISOR).max(MIN_MARGIN);
        BigInteger bothMargins = margin.shiftLeft(1);
        return new Box(
                box.x().subtract(margin),
                box.y().subtract(margin),
                box.width().add(bothMargins),
                box.height().add(bothMargins));
    }

    private static boolean isSmall(Box grid) {
        return grid.width().intValueExact() <= Framing.MAX_DEFAULT_SIZE.width()
                && grid.height().intValueExact() <= Framing.MAX_DEFAULT_SIZE.height();
    }

    private static boolean spansHalf(Box cells, Box grid) {
        return cells.width().shiftLeft(1).compareTo(grid.width()) >= 0
                && cells.height().shiftLeft(1).compareTo(grid.height()) >= 0;
    }

    /** Runs a copy of the universe, and returns the union of its boxes at the given times. */
    private static Optional<Box> boxOfTrialRun(InteractiveUniverse universe, List<BigInteger> times, Monitor monitor) {
        Optional<Box> seen = Optional.empty();
        Monitor cancelOnly = new Monitor() {
            @Override
            public boolean cancelled() {
                return monitor.cancelled();
            }
        };
        try (var copy = Universe.of(universe.snapshot(), universe.options().withVerification(false))) {
            for (int i = 0; i < times.size() && !monitor.cancelled(); i++) {
                copy.advance(universe.generation().add(times.get(i)).subtract(copy.generation()), cancelOnly);
                Optional<Box> earlier = seen;
                seen = copy.box().map(box -> union(box, earlier.orElse(box))).or(() -> earlier);
                monitor.progress((i + 1.0) / times.size());
            }
        }
        return seen;
    }

    private static Box union(Box a, Box b) {
        BigInteger left = a.x().min(b.x());
        BigInteger top = a.y().min(b.y());
        BigInteger right = a.x().add(a.width()).max(b.x().add(b.width()));
        BigInteger bottom = a.y().add(a.height()).max(b.y().add(b.height()));
        return new Box(left, top, right.subtract(left), bottom.subtract(top));
    }
}
