package dev.lockstep.particles.physics;

import static java.lang.Math.fma;

import dev.lockstep.particles.Collisions;
import dev.lockstep.particles.Emitter;
import dev.lockstep.particles.Force;
import dev.lockstep.particles.Layout;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.SceneException;
import dev.lockstep.particles.Vec3;
import dev.lockstep.particles.force.Cooling;
import dev.lockstep.particles.force.Term;
import dev.lockstep.particles.state.Attributes;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Placement;
import dev.lockstep.runtime.UnavailableException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** All that an engine needs to know of a scene. */
public final class Plan {
    private final Scene scene;
    private final Columns columns;
    private final int capacity;
    private final List<Emitter> emitters;
    private final List<Schedule> schedules;
    private final List<Nozzle> nozzles;
    private final List<Term> terms;
    private final List<Wall> walls;
    private final List<Span> spans;
    private final Optional<Spring> spring;
    private final float[] gravity = new float[Columns.AXES];

    /** Plans a run whose columns and capacity are known, as those of a checkpoint are. */
    public Plan(Scene scene, Columns columns, int capacity) {
        this.scene = scene;
        this.columns = columns;
        this.capacity = capacity;
        emitters = scene.emitters();
        schedules = emitters.stream().map(e -> Schedule.of(e, scene.dt())).toList();
        nozzles = emitters.stream()
                .map(e -> Nozzle.of(e, columns, scene.attributes()))
                .toList();
        terms = Term.of(scene);
        float radius = scene.collisions().map(Collisions::radius).orElse(0f);
        walls = scene.colliders().stream().map(c -> Wall.of(c, radius)).toList();
        spans = scene.periodic().map(Span::of).orElse(List.of());
        spring = scene.collisions().map(balls -> Spring.of(balls, scene.dt()));
        sumGravity();
    }

    /** Plans a run from so many first particles, which have the given columns. */
    public static Plan of(Scene scene, Columns given, int initial) {
        double capacity = Population.capacity(scene, initial);
        if (capacity > Placement.MAX_CAPACITY) {
            throw new UnavailableException(String.format(
                    Locale.ROOT,
                    "the scene needs memory for %,.0f particles, but at most %,d fit: lower --count, or set a capacity",
                    capacity,
                    Placement.MAX_CAPACITY));
        }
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
        return new Plan(scene, new Columns(List.copyOf(ordered), mortal || given.ids()), (int) capacity);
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

    private void sumGravity() {
        for (Force force : scene.forces()) {
            if (force instanceof Force.Gravity(Vec3 acceleration)) {
                gravity[0] += acceleration.x();
                gravity[1] += acceleration.y();
                gravity[2] += acceleration.z();
            }
        }
        for (int axis = 0; axis < Columns.AXES; axis++) {
            if (gravity[axis] == 0) {
                gravity[axis] = -0f;
            }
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

    public float dt() {
        return (float) scene.dt();
    }

    /** The sum of all gravity along an axis. None is −0, whose addition changes no bit, so engines may skip it. */
    public float gravity(int axis) {
        return gravity[axis];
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

    /** The three periodic axes, or none. */
    public List<Span> spans() {
        return spans;
    }

    public Optional<Spring> spring() {
        return spring;
    }

    public Optional<Grid> grid() {
        return spring.map(contact -> Grid.of(this, contact));
    }

    /** Whether particles can die, and so change slots. */
    public boolean mortal() {
        return columns.of(Particle.LIFETIME) != Columns.ABSENT;
    }

    /** Whether forces and walls can change a column. */
    public boolean changes(int column) {
        if (column < Columns.VX) {
            return true;
        }
        if (column < Columns.MOTION) {
            return gravity[column - Columns.VX] != 0 || !terms.isEmpty() || !walls.isEmpty();
        }
        return column == columns.of(Particle.AGE)
                || (column == columns.of(Particle.TEMPERATURE) && terms.stream().anyMatch(Cooling.class::isInstance));
    }

    /** The memory of a run in a layout, with that of its grid. */
    public long bytes(Layout layout) {
        return new Placement(columns, layout, capacity).bytes()
                + grid().map(grid -> grid.bytes(capacity)).orElse(0L);
    }

    List<Schedule> schedules() {
        return schedules;
    }

    /** Where an emitter stands in a step. */
    Vec3 origin(int emitter, long step, Draws draws) {
        Vec3 centre = emitters.get(emitter).position();
        Vec3 scatter = emitters.get(emitter).scatter();
        draws.draw(Draws.SCATTERS + emitter, 0, 0, step);
        return new Vec3(
                fma(draws.signed(0), scatter.x(), centre.x()),
                fma(draws.signed(1), scatter.y(), centre.y()),
                fma(draws.signed(2), scatter.z(), centre.z()));
    }
}
