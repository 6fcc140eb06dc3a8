package dev.lockstep.particles.engine.cpu;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.force.Many;
import dev.lockstep.particles.force.Term;
import dev.lockstep.particles.physics.Draws;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.physics.Span;
import dev.lockstep.particles.physics.Wall;
import dev.lockstep.particles.state.Columns;
import java.util.Arrays;

/** One step of a tile, as a loop over its arrays for each force and wall. */
final class Motion {
    private final Plan plan;
    private final float[][] columns;
    private final Many forced;
    private final float[] one = new float[Columns.MOTION];
    private final int age;

    Motion(Plan plan, float[][] columns, long[] ids) {
        this.plan = plan;
        this.columns = columns;
        forced = new Many(plan.columns(), columns, ids, Tile.SIZE);
        age = plan.columns().of(Particle.AGE);
    }

    void step(int n, long step, Draws draws) {
        float dt = plan.dt();
        boolean uniform = plan.terms().isEmpty();
        for (int axis = 0; !uniform && axis < Columns.AXES; axis++) {
            Arrays.fill(forced.acceleration(axis), 0, n, plan.gravity(axis));
        }
        forced.begin(step, draws);
        for (Term term : plan.terms()) {
            term.apply(forced, n);
        }
        for (int axis = 0; axis < Columns.AXES; axis++) {
            float[] velocity = columns[Columns.VX + axis];
            if (!uniform) {
                Loops.accelerate(columns[axis], velocity, forced.acceleration(axis), dt, n);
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
