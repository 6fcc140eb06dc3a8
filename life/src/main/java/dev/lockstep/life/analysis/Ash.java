package dev.lockstep.life.analysis;

import dev.lockstep.life.rule.NeighbourhoodTable;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/** What a pattern has settled into: periodic bodies, which never come near each other from some generation on. */
public final class Ash {
    private final ObjectSeparator splitter;
    private final NeighbourhoodTable table;
    private final List<PlacedOrbit> bodies;
    private final long since;

    /** The bodies have no lead, and their generation 0 is the pattern's {@code since}. */
    Ash(ObjectSeparator splitter, List<PlacedOrbit> bodies, long since) {
        this.splitter = splitter;
        table = splitter.table();
        this.bodies = bodies;
        this.since = since;
    }

    /** A generation at which the pattern had settled. Its {@link #lifespan} is no more. */
    public long since() {
        return since;
    }

    /** The orbit of each body. A body may be several objects that lie close together. */
    public void forEachOrbit(Consumer<Orbit> visitor) {
        for (PlacedOrbit body : bodies) {
            visitor.accept(body.orbit());
        }
    }

    /** The apgcode of each object, as often as it occurs. */
    public void forEachObject(Consumer<String> visitor) {
        for (PlacedOrbit body : bodies) {
            Orbit orbit = body.orbit();
            if (orbit.objects == null) {
                orbit.objects = splitter.objects(orbit);
            }
            orbit.objects.forEach(visitor);
        }
    }

    /** Over all its phases. */
    long cellsOfLargestOrbit() {
        return bodies.stream().mapToLong(body -> body.orbit().cells()).max().orElse(0);
    }

    /** The return of the whole, if all bodies keep pace with each other. */
    Optional<PatternRepeat> cycle() {
        var cycle = new PatternRepeat(1, 0, 0);
        for (PlacedOrbit body : bodies) {
            Orbit orbit = body.orbit();
            MovingBox first = bodies.getFirst().orbit().hull();
            long period = Periods.least(cycle.period(), orbit.period());
            if (orbit.hull().speedX() != first.speedX()
                    || orbit.hull().speedY() != first.speedY()
                    || period == Long.MAX_VALUE) {
                return Optional.empty();
            }
            long laps = period / orbit.period();
            cycle = new PatternRepeat(period, laps * orbit.dx(), laps * orbit.dy());
        }
        return Optional.of(cycle);
    }

    /** The bodies at any generation, run backwards if need be. From the lifespan on, that is the pattern. */
    public CellSet at(long generation) {
        var builder = new CellSet.Builder(8 * bodies.size());
        for (PlacedOrbit body : bodies) {
            body.addTo(builder, generation - since);
        }
        return builder.build();
    }

    /**
     * The first generation from which the pattern is always its final objects, each in the place and phase that it has
     * when it is run backwards.
     *
     * @param history runs the pattern again, and gives its cells at a generation
     */
    public long lifespan(LongFunction<CellSet> history) {
        var bisection = new LifespanSearch(this, table, history);
        long settled = bisection.firstMatch(-1, since);
        // A match that is followed by a reaction between the bodies, even one that leaves no trace, came too early.
        long reaction = lastReaction(settled);
        return reaction < settled ? settled : bisection.firstMatch(reaction, since);
    }

    /** The last generation from {@code from} on at which the bodies, run backwards, affect each other; or -1. */
    private long lastReaction(long from) {
        long last = -1;
        for (PlacedOrbit ship : bodies) {
            for (int i = 0; ship.orbit().moves() && i < bodies.size(); i++) {
                PlacedOrbit other = bodies.get(i);
                long t = other.equals(ship) ? PlacedOrbit.NEVER : ship.firstContact(other, from - since, 0);
                for (; t != PlacedOrbit.NEVER; t = ship.firstContact(other, t + 1, 0)) {
                    if (since + t > last && !at(since + t).step(table).equals(at(since + t + 1))) {
                        last = since + t;
                    }
                }
            }
        }
        return last;
    }
}
