package dev.lockstep.cli.life;

import dev.lockstep.life.Box;
import dev.lockstep.life.InteractiveUniverse;
import dev.lockstep.life.Universe;
import dev.lockstep.runtime.Monitor;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/** Finds the cells that a picture should show, where the user has not said. */
final class ViewFinder {
    private static final BigInteger LEAST_MARGIN = BigInteger.TWO;
    private static final BigInteger MARGINS_IN_A_SIDE = BigInteger.valueOf(32);

    private ViewFinder() {}

    /**
     * The whole grid, if it is small or the cells span half of it. Else a box around all that lives at these times from
     * now, which a copy of the universe is run to find.
     */
    static Box window(InteractiveUniverse stage, List<BigInteger> times, Monitor monitor) {
        Optional<Box> grid = stage.rule().grid();
        Optional<Box> now = stage.box();
        if (grid.isPresent()
                && (isSmall(grid.get())
                        || now.filter(box -> spansHalf(box, grid.get())).isPresent())) {
            return grid.get();
        }
        Optional<Box> seen = times.getLast().signum() == 0 ? now : rehearse(stage, times, monitor);
        Box box = seen.or(() -> now).orElse(Box.of(0, 0, 1, 1));
        BigInteger margin =
                box.width().max(box.height()).divide(MARGINS_IN_A_SIDE).max(LEAST_MARGIN);
        BigInteger both = margin.shiftLeft(1);
        return new Box(
                box.x().subtract(margin),
                box.y().subtract(margin),
                box.width().add(both),
                box.height().add(both));
    }

    private static boolean isSmall(Box grid) {
        return grid.width().intValueExact() <= Framing.LARGEST.width()
                && grid.height().intValueExact() <= Framing.LARGEST.height();
    }

    private static boolean spansHalf(Box cells, Box grid) {
        return cells.width().shiftLeft(1).compareTo(grid.width()) >= 0
                && cells.height().shiftLeft(1).compareTo(grid.height()) >= 0;
    }

    private static Optional<Box> rehearse(InteractiveUniverse stage, List<BigInteger> times, Monitor monitor) {
        Optional<Box> seen = Optional.empty();
        Monitor silent = new Monitor() {
            @Override
            public boolean cancelled() {
                return monitor.cancelled();
            }
        };
        try (var copy = Universe.of(stage.snapshot(), stage.options().withVerification(false))) {
            for (int i = 0; i < times.size() && !monitor.cancelled(); i++) {
                copy.advance(stage.generation().add(times.get(i)).subtract(copy.generation()), silent);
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
