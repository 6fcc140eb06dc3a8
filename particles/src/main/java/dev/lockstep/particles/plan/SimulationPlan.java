package dev.lockstep.particles.plan;

import static java.lang.Math.fma;

import dev.lockstep.particles.Attributes;
import dev.lockstep.particles.Collisions;
import dev.lockstep.particles.Emitter;
import dev.lockstep.particles.Floats;
import dev.lockstep.particles.Force;
import dev.lockstep.particles.Layout;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.SceneException;
import dev.lockstep.particles.Vec3;
import dev.lockstep.particles.force.Brownian;
import dev.lockstep.particles.force.Cooling;
import dev.lockstep.particles.force.DragModel;
import dev.lockstep.particles.force.ForceTerm;
import dev.lockstep.particles.physics.Ageing;
import dev.lockstep.particles.physics.CellGrid;
import dev.lockstep.particles.physics.ContactSpring;
import dev.lockstep.particles.physics.HardSphereImpact;
import dev.lockstep.particles.physics.ParticleRandom;
import dev.lockstep.particles.physics.PeriodicAxis;
import dev.lockstep.particles.scene.PopulationEstimate;
import dev.lockstep.particles.scene.SceneSpec;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.StorageMap;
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
public final class SimulationPlan {
    /**
     * The minimum width of a periodic box, in radii. In a narrower one, a ball could be within the cutoff of another on
     * both sides.
     */
    private static final double MIN_PERIOD_RADII = 6.006;

    private final SceneSpec scene;
    private final ParticleColumns columns;
    private final int capacity;
    private final int substeps;
    private final List<Emitter> emitters;
    private final List<BirthSchedule> schedules;
    private final List<CompiledEmitter> compiledEmitters;
    private final List<ForceTerm> terms;
    private final List<Wall> walls;
    private final List<PeriodicAxis> periodicAxes;
    private final Optional<ContactSpring> spring;
    private final Optional<HardSphereImpact> impact;
    private final Optional<DragModel> dragModel;
    private final Vec gravity;

    /** Plans a run whose columns, capacity and substeps are already known, as they are for a checkpoint. */
    public SimulationPlan(SceneSpec scene, ParticleColumns columns, int capacity, int substeps) {
        this.scene = scene;
        this.columns = columns;
        this.capacity = capacity;
        this.substeps = substeps;
        emitters = scene.emitters();
        schedules = emitters.stream().map(e -> BirthSchedule.of(e, scene.dt())).toList();
        compiledEmitters = emitters.stream()
                .map(e -> CompiledEmitter.of(e, columns, scene.attributes()))
                .toList();
        terms = ForceTerm.of(scene, dt());
        dragModel = DragModel.of(scene);
        double radius =
                scene.collisions().map(balls -> Floats.widen(balls.radius())).orElse(0.0);
        walls = scene.colliders().stream().map(c -> Wall.of(c, radius)).toList();
        periodicAxes = scene.periodic().map(PeriodicAxis::of).orElse(List.of());
        boolean hard = alwaysHard(scene);
        spring = scene.collisions().map(balls -> ContactSpring.of(balls, dt(), hard));
        impact = scene.collisions().map(balls -> HardSphereImpact.of(balls, dt(), hard));
        gravity = sumGravity(scene);
        if (spring.isPresent()
                && periodicAxes.stream().anyMatch(periodicAxis -> periodicAxis.length() <= MIN_PERIOD_RADII * radius)) {
            throw new SceneException("periodic bounds must be more than three diameters of a ball across");
        }
    }

    /** Plans a new run that starts with {@code initial} particles, which have the given columns. */
    public static SimulationPlan of(SceneSpec scene, ParticleColumns given, int initial) {
        double capacity = PopulationEstimate.capacity(scene, initial);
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
        boolean hasLifetimes = names.contains(Particle.LIFETIME);
        if (hasLifetimes) {
            names.add(Particle.AGE);
        }
        var ordered = new LinkedHashSet<>(Attributes.STANDARD);
        ordered.retainAll(names);
        ordered.addAll(names);
        return new SimulationPlan(
                scene,
                new ParticleColumns(List.copyOf(ordered), hasLifetimes || given.ids()),
                (int) capacity,
                SubstepEstimator.substeps(scene, sumGravity(scene), capacity));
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

    /**
     * Returns whether every bounce is a hard-sphere impact, which is so when nothing in the scene dissipates energy. An
     * impact conserves energy exactly, whereas a stepped spring gains or loses about 1% in each bounce, and those
     * errors would accumulate. Balls that the scene explicitly makes softer stay soft.
     */
    private static boolean alwaysHard(SceneSpec scene) {
        return scene.collisions()
                        .filter(balls -> balls.equals(new Collisions(balls.radius(), 1)))
                        .isPresent()
                && DragModel.of(scene).isEmpty()
                && scene.colliders().stream().allMatch(wall -> wall.restitution() == 1 && wall.friction() == 0);
    }

    private static Vec sumGravity(SceneSpec scene) {
        Vec sum = Vec.ZERO;
        for (Force force : scene.forces()) {
            if (force instanceof Force.Gravity(Vec3 acceleration)) {
                sum = sum.addScaled(1, Vec.of(acceleration));
            }
        }
        return new Vec(sum.x() == 0 ? -0.0 : sum.x(), sum.y() == 0 ? -0.0 : sum.y(), sum.z() == 0 ? -0.0 : sum.z());
    }

    /** Returns the plan of the same run with room for at least this many particles. */
    public SimulationPlan grown(long particles) {
        requireFits((double) particles);
        return new SimulationPlan(
                scene,
                columns,
                Math.clamp(capacity + capacity / 2L, (int) particles, StorageMap.MAX_CAPACITY),
                substeps);
    }

    private static void requireFits(double particles) {
        if (particles > StorageMap.MAX_CAPACITY) {
            throw new UnavailableException(
                    String.format(
                            Locale.ROOT,
                            "the scene needs memory for %,.0f particles, but at most %,d fit",
                            particles,
                            StorageMap.MAX_CAPACITY),
                    "set a capacity",
                    Remedy.USE_FEWER_PARTICLES);
        }
    }

    public SceneSpec scene() {
        return scene;
    }

    public ParticleColumns columns() {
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

    public Optional<DragModel> dragModel() {
        return dragModel;
    }

    /** Returns whether any force is random. */
    public boolean hasRandomForce() {
        return terms.stream().anyMatch(Brownian.class::isInstance);
    }

    public List<CompiledEmitter> compiledEmitters() {
        return compiledEmitters;
    }

    public List<ForceTerm> terms() {
        return terms;
    }

    public List<Wall> walls() {
        return walls;
    }

    /** Returns the three axes of the periodic box, or an empty list if there is none. */
    public List<PeriodicAxis> periodicAxes() {
        return periodicAxes;
    }

    public Optional<ContactSpring> spring() {
        return spring;
    }

    public Optional<HardSphereImpact> impact() {
        return impact;
    }

    /** Returns the grid in which contacts are found, if particles collide. */
    public Optional<CellGrid> grid() {
        return spring.map(contact -> grid(contact.diameter()));
    }

    /** Returns a grid for neighbour searches with the given cutoff. */
    public CellGrid grid(double cutoff) {
        return CellGrid.of(capacity, periodicAxes, cutoff);
    }

    /** Returns the maximum speed that any emitter can give a particle. */
    public double maxBirthSpeed() {
        return compiledEmitters.stream()
                .mapToDouble(CompiledEmitter::maxSpeed)
                .max()
                .orElse(0);
    }

    /** Returns whether particles can die, in which case the survivors move to other slots. */
    public boolean hasLifetimes() {
        return columns.of(Particle.LIFETIME) != ParticleColumns.ABSENT;
    }

    /** Returns whether a step can change a column. */
    public boolean changes(int column) {
        if (column < ParticleColumns.VX) {
            return true;
        }
        if (column < ParticleColumns.MOTION) {
            return gravity.get(column - ParticleColumns.VX) != 0
                    || !terms.isEmpty()
                    || !walls.isEmpty()
                    || dragModel.isPresent()
                    || spring.isPresent();
        }
        return column == columns.of(Particle.AGE)
                || (column == columns.of(Particle.TEMPERATURE) && terms.stream().anyMatch(Cooling.class::isInstance));
    }

    /** Returns the memory that the run needs in a layout, including its grid. */
    public long bytes(Layout layout) {
        return new StorageMap(columns, layout, capacity).bytes()
                + grid().map(grid -> grid.bytes(capacity)).orElse(0L);
    }

    /** Returns the number of births that are due in a step. */
    public long births(long step) {
        long due = 0;
        for (BirthSchedule schedule : schedules) {
            due += schedule.births(step);
        }
        return due;
    }

    List<BirthSchedule> schedules() {
        return schedules;
    }

    /** Returns an emitter's position in a step, including its random scatter. */
    Vec origin(int emitter, long step, ParticleRandom random) {
        Vec centre = Vec.of(emitters.get(emitter).position());
        Vec scatter = Vec.of(emitters.get(emitter).scatter());
        random.generate(ParticleRandom.SCATTERS + emitter, 0, 0, step);
        return new Vec(
                fma(random.signedUniform(0), scatter.x(), centre.x()),
                fma(random.signedUniform(1), scatter.y(), centre.y()),
                fma(random.signedUniform(2), scatter.z(), centre.z()));
    }
}
