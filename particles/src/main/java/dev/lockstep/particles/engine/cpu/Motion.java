package dev.lockstep.particles.engine.cpu;

import static java.lang.Math.fma;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.Vec3;
import dev.lockstep.particles.physics.Draws;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.physics.Span;
import dev.lockstep.particles.physics.Term;
import dev.lockstep.particles.physics.Wall;
import dev.lockstep.particles.state.Columns;
import java.util.Arrays;

/** One step of a tile, as a loop over its arrays for each force and wall. */
final class Motion {
    private final Plan plan;
    private final float[][] columns;
    private final long[] ids;
    private final float[][] acceleration = new float[Columns.AXES][Tile.SIZE];
    private final float[][] direction = new float[Columns.AXES][Tile.SIZE];
    private final float[] scale = new float[Tile.SIZE];
    private final float[] one = new float[Columns.MOTION];
    private final int mass;
    private final int age;
    private final int temperature;

    Motion(Plan plan, float[][] columns, long[] ids) {
        this.plan = plan;
        this.columns = columns;
        this.ids = ids;
        mass = plan.columns().of(Particle.MASS);
        age = plan.columns().of(Particle.AGE);
        temperature = plan.columns().of(Particle.TEMPERATURE);
    }

    void step(int n, long step, Draws draws) {
        float dt = plan.dt();
        boolean uniform = plan.terms().isEmpty();
        for (int axis = 0; !uniform && axis < Columns.AXES; axis++) {
            Arrays.fill(acceleration[axis], 0, n, plan.gravity(axis));
        }
        for (Term term : plan.terms()) {
            apply(term, n, step, draws);
        }
        for (int axis = 0; axis < Columns.AXES; axis++) {
            float[] velocity = columns[Columns.VX + axis];
            if (!uniform) {
                Loops.accelerate(columns[axis], velocity, acceleration[axis], dt, n);
            } else if (plan.gravity(axis) != 0) {
                Loops.fall(columns[axis], velocity, plan.gravity(axis), dt, n);
            } else {
                Loops.addScaled(columns[axis], dt, velocity, n);
            }
        }
        for (Wall wall : plan.walls()) {
            for (int i = nextTouch(wall, 0, n); i < n; i = nextTouch(wall, i + 1, n)) {
                resolve(wall, i);
            }
        }
        for (int axis = 0; axis < plan.spans().size(); axis++) {
            Span span = plan.spans().get(axis);
            float[] x = columns[axis];
            for (int i = 0; i < n; i++) {
                x[i] = span.wrap(x[i]);
            }
        }
        if (age != Columns.ABSENT) {
            Loops.add(columns[age], dt, n);
        }
    }

    private void apply(Term term, int n, long step, Draws draws) {
        switch (term) {
            case Term.Drag(float linear, float quadratic) -> {
                if (quadratic == 0) {
                    Arrays.fill(scale, 0, n, -linear);
                } else {
                    Loops.drag(scale, columns[3], columns[4], columns[5], linear, quadratic, n);
                }
                perMass(n);
                accumulate(columns, Columns.VX, n);
            }
            case Term.Wind(Vec3 wind, float drag) -> {
                Arrays.fill(scale, 0, n, drag);
                perMass(n);
                towards(wind, Columns.VX, n);
                accumulate(direction, 0, n);
            }
            case Term.Attractor(Vec3 centre, float strength, float softening) -> {
                towards(centre, Columns.X, n);
                Loops.inverseCube(scale, direction[0], direction[1], direction[2], strength, softening, n);
                accumulate(direction, 0, n);
            }
            case Term.Vortex(Vec3 centre, Vec3 axis, float strength, float core) -> {
                Loops.cross(direction[0], axis.y(), columns[2], centre.z(), axis.z(), columns[1], centre.y(), n);
                Loops.cross(direction[1], axis.z(), columns[0], centre.x(), axis.x(), columns[2], centre.z(), n);
                Loops.cross(direction[2], axis.x(), columns[1], centre.y(), axis.y(), columns[0], centre.x(), n);
                Loops.inverseSquare(scale, direction[0], direction[1], direction[2], strength, core, n);
                accumulate(direction, 0, n);
            }
            case Term.Brownian(int source, float amplitude) -> kick(source, amplitude, n, step, draws);
            case Term.Cooling(float ambient, float share) -> Loops.approach(columns[temperature], ambient, share, n);
        }
    }

    private void kick(int source, float amplitude, int n, long step, Draws draws) {
        for (int i = 0; i < n; i++) {
            draws.draw(source, 0, ids[i], step);
            for (int axis = 0; axis < Columns.AXES; axis++) {
                acceleration[axis][i] = fma(amplitude, draws.normal(axis), acceleration[axis][i]);
            }
        }
    }

    private void towards(Vec3 goal, int column, int n) {
        Loops.subtractFrom(direction[0], goal.x(), columns[column], n);
        Loops.subtractFrom(direction[1], goal.y(), columns[column + 1], n);
        Loops.subtractFrom(direction[2], goal.z(), columns[column + 2], n);
    }

    private void perMass(int n) {
        if (mass != Columns.ABSENT) {
            Loops.divide(scale, columns[mass], n);
        }
    }

    private void accumulate(float[][] vectors, int first, int n) {
        for (int axis = 0; axis < Columns.AXES; axis++) {
            Loops.addProduct(acceleration[axis], scale, vectors[first + axis], n);
        }
    }

    /** Each kind of wall has a loop of its own, so that its test is inlined. */
    private int nextTouch(Wall wall, int from, int n) {
        float[] x = columns[0];
        float[] y = columns[1];
        float[] z = columns[2];
        int i = from;
        switch (wall) {
            case Wall.Plane plane -> {
                while (i < n && !plane.touches(x[i], y[i], z[i])) {
                    i++;
                }
            }
            case Wall.Ball ball -> {
                while (i < n && !ball.touches(x[i], y[i], z[i])) {
                    i++;
                }
            }
            case Wall.Room room -> {
                while (i < n && !room.touches(x[i], y[i], z[i])) {
                    i++;
                }
            }
            case Wall.Block block -> {
                while (i < n && !block.touches(x[i], y[i], z[i])) {
                    i++;
                }
            }
        }
        return i;
    }

    private void resolve(Wall wall, int i) {
        for (int column = 0; column < Columns.MOTION; column++) {
            one[column] = columns[column][i];
        }
        wall.resolve(one);
        for (int column = 0; column < Columns.MOTION; column++) {
            columns[column][i] = one[column];
        }
    }
}
