package dev.lockstep.particles;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A source of particles. It is immutable: each {@code with} method returns a changed copy.
 *
 * {@snippet :
 * Emitter.of(new Shape.Cone(Vec3.of(0, 1, 0), 10)).withRate(5000).withSpeed(Range.of(8, 9)).withAttribute("lifetime", Range.of(3));
 * }
 */
public final class Emitter {
    private final Shape shape;
    private Vec3 position = Vec3.ZERO;
    private Vec3 scatter = Vec3.ZERO;
    private Vec3 velocity = Vec3.ZERO;
    private Vec3 spread = Vec3.ZERO;
    private Range speed = Range.of(0);
    private double rate;
    private long burst;
    private double start;
    private double stop = Double.POSITIVE_INFINITY;
    private double every = Double.POSITIVE_INFINITY;
    private final Map<String, Range> attributes = new LinkedHashMap<>();

    private Emitter(Shape shape) {
        this.shape = shape;
    }

    /** Returns an emitter at the origin, which emits nothing until it is given a rate or a burst. */
    public static Emitter of(Shape shape) {
        return new Emitter(shape);
    }

    private Emitter changed(Consumer<Emitter> change) {
        var copy = new Emitter(shape);
        copy.position = position;
        copy.scatter = scatter;
        copy.velocity = velocity;
        copy.spread = spread;
        copy.speed = speed;
        copy.rate = rate;
        copy.burst = burst;
        copy.start = start;
        copy.stop = stop;
        copy.every = every;
        copy.attributes.putAll(attributes);
        change.accept(copy);
        return copy;
    }

    public Emitter withPosition(Vec3 centre) {
        return changed(copy -> copy.position = centre);
    }

    /** Moves the whole emitter at random for each step, by up to this much either way on each axis. */
    public Emitter withScatter(Vec3 amount) {
        SceneChecks.extent("scatter", amount);
        return changed(copy -> copy.scatter = amount);
    }

    /** Sets the velocity that all its particles share, to which speed and spread are added. */
    public Emitter withVelocity(Vec3 shared) {
        return changed(copy -> copy.velocity = shared);
    }

    /** Adds a random amount, up to this much either way, to each component of a particle's velocity. */
    public Emitter withSpread(Vec3 amount) {
        SceneChecks.extent("spread", amount);
        return changed(copy -> copy.spread = amount);
    }

    /** Sets the range of speeds. The shape chooses the direction. */
    public Emitter withSpeed(Range range) {
        SceneChecks.finite("speed", range.preciseMax());
        return changed(copy -> copy.speed = range);
    }

    /** Emits this many particles per second. */
    public Emitter withRate(double perSecond) {
        SceneChecks.notNegative("rate", perSecond);
        SceneChecks.that(perSecond == 0 || !(shape instanceof Shape.Lattice), "rate", "0 for a lattice", perSecond);
        return changed(copy -> copy.rate = perSecond);
    }

    /** Emits this many particles at once, at the start time. */
    public Emitter withBurst(long count) {
        SceneChecks.that(count >= 0, "burst", "0 or more", count);
        return changed(copy -> copy.burst = count);
    }

    /** Repeats the burst at this interval. */
    public Emitter withEvery(double seconds) {
        SceneChecks.that(seconds > 0, "every", "above 0", seconds);
        return changed(copy -> copy.every = seconds);
    }

    /** Emits only between two times, in seconds. The end time may be infinite. */
    public Emitter withTimes(double from, double until) {
        SceneChecks.notNegative("start", from);
        SceneChecks.that(until > from, "stop", "after start", until);
        return changed(copy -> {
            copy.start = from;
            copy.stop = until;
        });
    }

    /** Gives each particle an attribute whose value is drawn uniformly from a range. */
    public Emitter withAttribute(String attribute, Range range) {
        Attributes.check(attribute, range.preciseMin());
        Attributes.check(attribute, range.preciseMax());
        return changed(copy -> copy.attributes.put(attribute, range));
    }

    public Shape shape() {
        return shape;
    }

    public Vec3 position() {
        return position;
    }

    public Vec3 scatter() {
        return scatter;
    }

    public Vec3 velocity() {
        return velocity;
    }

    public Vec3 spread() {
        return spread;
    }

    public Range speed() {
        return speed;
    }

    public double rate() {
        return rate;
    }

    public long burst() {
        return burst;
    }

    public double start() {
        return start;
    }

    public double stop() {
        return stop;
    }

    public double every() {
        return every;
    }

    public Map<String, Range> attributes() {
        return Collections.unmodifiableMap(attributes);
    }
}
