package dev.lockstep.particles.physics;

import static java.lang.Math.fma;

import dev.lockstep.particles.Emitter;
import dev.lockstep.particles.Force;
import dev.lockstep.particles.Layout;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.SceneException;
import dev.lockstep.particles.Vec3;
import dev.lockstep.particles.force.Brownian;
import dev.lockstep.particles.force.Cooling;
import dev.lockstep.particles.force.Resistance;
import dev.lockstep.particles.force.Term;
import dev.lockstep.particles.state.Attributes;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Floats;
import dev.lockstep.particles.state.Placement;
import dev.lockstep.particles.state.Vec;
import dev.lockstep.particles.wall.Wall;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** A scene compiled for one run: its columns, its capacity, and all the constants that an engine needs. */
public final class Plan {
    /**
     * The minimum width of a periodic box, in radii. In a narrower one, a ball could be within the cutoff of another on
     * both sides.
     */
    private static final double SPAN_RADII = 6.006;

    private final Scene scene;
    private final Columns columns;
    private final int capacity;
    private final int substeps;
    private final List<Emitter> emitters;
    private final List<Schedule> schedules;
    private final List<Nozzle> nozzles;
    private final List<Term> terms;
    private final List<Wall> walls;
    private final List<Span> spans;
    private final Optional<Spring> spring;
    private final Optional<Impact> impact;
    private final Optional<Resistance> resistance;
    private final Vec gravity;

    /** Plans a run whose columns, capacity and substeps are already known, as they are for a checkpoint. */
    public Plan(Scene scene, Columns columns, int capacity, int substeps) {
        this.scene = scene;
        this.columns = columns;
        this.capacity = capacity;
        this.substeps = substeps;
        emitters = scene.emitters();
        schedules = emitters.stream().map(e -> Schedule.of(e, scene.dt())).toList();
        nozzles = emitters.stream()
                .map(e -> Nozzle.of(e, columns, scene.preciseAttributes()))
                .toList();
        terms = Term.of(scene, dt());
        resistance = Resistance.of(scene);
        double radius =
                scene.collisions().map(balls -> Floats.widen(balls.radius())).orElse(0.0);
        walls = scene.colliders().stream().map(c -> Wall.of(c, radius)).toList();
        spans = scene.periodic().map(Span::of).orElse(List.of());
        boolean hard = Impact.alwaysHard(scene);
        spring = scene.collisions().map(balls -> Spring.of(balls, dt(), hard));
        impact = scene.collisions().map(balls -> Impact.of(balls, dt(), hard));
        gravity = sumGravity(scene);
        if (spring.isPresent() && spans.stream().anyMatch(span -> span.length() <= SPAN_RADII * radius)) {
            throw new SceneException("periodic bounds must be more than three diameters of a ball across");
        }
    }

    /** Plans a new run that starts with {@code initial} particles, which have the given columns. */
    public static Plan of(Scene scene, Columns given, int initial) {
        double capacity = Population.capacity(scene, initial);
        requireFits(capacity);
        if (capacity < initial) {
            throw new SceneException(
                    "the capacity is " + (long) capacity + ", but there are " + initial + " particles to start with");
        }
        var names = new LinkedHashSet<>(given.attributes());
        names.addAll(scene.attributes().keySet());
        scene.emitters().forEach(emitter -> names.addAll(emitter.attributes().keySet()));
        requireOneSpelling(given.attributes(), names);
        if (scene.forces().stream().anyMatch(Force.Cooling.class::isInstance)) {
            names.add(Particle.TEMPERATURE);
        }
        boolean mortal = names.contains(Particle.LIFETIME);
        if (mortal) {
            names.add(Particle.AGE);
        }
        var ordered = new LinkedHashSet<>(Attributes.STANDARD);
        ordered.retainAll(names);
        ordered.addAll(names);
        return new Plan(
                scene,
                new Columns(List.copyOf(ordered), mortal || given.ids()),
                (int) capacity,
                Pile.substeps(scene, sumGravity(scene), capacity));
    }

    private static void requireOneSpelling(List<String> given, Set<String> all) {
        for (String own : given) {
            for (String name : all) {
                if (name.equalsIgnoreCase(own) && !given.contains(name)) {
                    throw new SceneException("the particles have the attribute '" + own + "', and the scene has '"
                            + name + "': spell them alike");
                }
            }
        }
    }

    private static Vec sumGravity(Scene scene) {
        Vec sum = Vec.ZERO;
        for (Force force : scene.forces()) {
            if (force instanceof Force.Gravity(Vec3 acceleration)) {
                sum = sum.addScaled(1, Vec.of(acceleration));
            }
        }
        return new Vec(sum.x() == 0 ? -0.0 : sum.x(), sum.y() == 0 ? -0.0 : sum.y(), sum.z() == 0 ? -0.0 : sum.z());
    }

    /** Returns the plan of the same run with room for at least this many particles. */
    public Plan grown(long particles) {
        requireFits((double) particles);
        return new Plan(
                scene,
                columns,
                Math.clamp(capacity + capacity / 2L, (int) particles, Placement.MAX_CAPACITY),
                substeps);
    }

    private static void requireFits(double particles) {
        if (particles > Placement.MAX_CAPACITY) {
            throw new UnavailableException(
                    String.format(
                            Locale.ROOT,
                            "the scene needs memory for %,.0f particles, but at most %,d fit",
                            particles,
                            Placement.MAX_CAPACITY),
                    "set a capacity",
                    Remedy.USE_FEWER_PARTICLES);
        }
    }

    public Scene scene() {
        return scene;
    }

    public Columns columns() {
        return columns;
    }

    public int capacity() {
        return capacity;
    }

    /**
     * Returns the number of equal substeps in a step. It never changes during a run, because suddenly harder balls
     * would burst a pile.
     */
    public int substeps() {
        return substeps;
    }

    /** Returns the duration of a substep in seconds. */
    public double dt() {
        return scene.dt() / substeps;
    }

    public Ageing ageing() {
        return Ageing.of(scene.dt());
    }

    /**
     * Returns the sum of all gravity. An axis with none has −0, because adding that changes no bit, so engines may skip
     * the axis.
     */
    public Vec gravity() {
        return gravity;
    }

    public Optional<Resistance> resistance() {
        return resistance;
    }

    /** Returns whether any force is random. */
    public boolean noisy() {
        return terms.stream().anyMatch(Brownian.class::isInstance);
    }

    public List<Nozzle> nozzles() {
        return nozzles;
    }

    public List<Term> terms() {
        return terms;
    }

    public List<Wall> walls() {
        return walls;
    }

    /** Returns the three axes of the periodic box, or an empty list if there is none. */
    public List<Span> spans() {
        return spans;
    }

    public Optional<Spring> spring() {
        return spring;
    }

    public Optional<Impact> impact() {
        return impact;
    }

    /** Returns the grid in which contacts are found, if particles collide. */
    public Optional<Grid> grid() {
        return spring.map(contact -> Grid.of(this, contact.diameter()));
    }

    /** Returns the maximum speed that any emitter can give a particle. */
    public double birthSpeed() {
        return nozzles.stream().mapToDouble(Nozzle::topSpeed).max().orElse(0);
    }

    /** Returns whether particles can die, in which case the survivors move to other slots. */
    public boolean mortal() {
        return columns.of(Particle.LIFETIME) != Columns.ABSENT;
    }

    /** Returns whether a step can change a column. */
    public boolean changes(int column) {
        if (column < Columns.VX) {
            return true;
        }
        if (column < Columns.MOTION) {
            return gravity.get(column - Columns.VX) != 0
                    || !terms.isEmpty()
                    || !walls.isEmpty()
                    || resistance.isPresent()
                    || spring.isPresent();
        }
        return column == columns.of(Particle.AGE)
                || (column == columns.of(Particle.TEMPERATURE) && terms.stream().anyMatch(Cooling.class::isInstance));
    }

    /** Returns the memory that the run needs in a layout, including its grid. */
    public long bytes(Layout layout) {
        return new Placement(columns, layout, capacity).bytes()
                + grid().map(grid -> grid.bytes(capacity)).orElse(0L);
    }

    /** Returns the number of births that are due in a step. */
    public long births(long step) {
        long due = 0;
        for (Schedule schedule : schedules) {
            due += schedule.births(step);
        }
        return due;
    }

    List<Schedule> schedules() {
        return schedules;
    }

    /** Returns an emitter's position in a step, including its random scatter. */
    Vec origin(int emitter, long step, Draws draws) {
        Vec centre = Vec.of(emitters.get(emitter).position());
        Vec scatter = Vec.of(emitters.get(emitter).scatter());
        draws.draw(Draws.SCATTERS + emitter, 0, 0, step);
        return new Vec(
                fma(draws.signed(0), scatter.x(), centre.x()),
                fma(draws.signed(1), scatter.y(), centre.y()),
                fma(draws.signed(2), scatter.z(), centre.z()));
    }
}
