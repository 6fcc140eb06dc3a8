package dev.lockstep.particles.engine.cpu;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.physics.Ageing;
import dev.lockstep.particles.physics.Draws;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.physics.Span;
import dev.lockstep.particles.physics.StepPart;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Floats;
import dev.lockstep.particles.wall.Bowl;
import dev.lockstep.particles.wall.Flight;
import dev.lockstep.particles.wall.Plane;
import dev.lockstep.particles.wall.Room;
import dev.lockstep.particles.wall.Solid;
import dev.lockstep.particles.wall.Wall;
import java.util.Arrays;

/**
 * Integrates one step of a tile. Vectorised loops move all particles in straight lines, and the few that may hit a wall
 * are then traced one by one.
 */
final class Motion {
    private final Plan plan;
    private final double[][] columns;
    private final Kicks kicks;
    private final Ageing ageing;
    private final int age;

    /** Where each particle would end if it hit nothing. The array below marks those that may hit a wall on the way. */
    private final double[][] ends = new double[Columns.AXES][Tile.SIZE];

    private final boolean[] near = new boolean[Tile.SIZE];

    private Flight flight;

    Motion(Plan plan, double[][] columns, long[] ids) {
        this.plan = plan;
        this.columns = columns;
        kicks = new Kicks(plan, columns, ids);
        flight = new Flight(plan.walls(), plan.spans(), plan.dt());
        ageing = plan.ageing();
        age = plan.columns().of(Particle.AGE);
    }

    /** Discards cached state, because the tile now holds other particles. */
    void forget() {
        kicks.forget();
        // Allocate a new tracer. The garbage collector packs old objects together, and threads whose tracers shared a
        // cache line would slow each other down.
        flight = new Flight(plan.walls(), plan.spans(), plan.dt());
    }

    void step(int n, long step, Draws draws, StepPart part) {
        if (part.kicks()) {
            kicks.apply(n, part.number(plan, step), draws);
        } else {
            kicks.skip();
        }
        double time = (part.to() - part.from()) * plan.dt();
        boolean free = plan.walls().isEmpty();
        for (int axis = 0; axis < Columns.AXES; axis++) {
            Loops.advance(free ? columns[axis] : ends[axis], columns[axis], kicks.mean(axis), time, n);
        }
        if (!free) {
            meetWalls(n, part);
        }
        for (int axis = 0; axis < plan.spans().size(); axis++) {
            Span span = plan.spans().get(axis);
            double[] x = columns[axis];
            for (int i = 0; i < n; i++) {
                x[i] = span.wrap(x[i]);
            }
        }
        if (age != Columns.ABSENT && part.endsStep(plan)) {
            double[] ages = columns[age];
            for (int i = 0; i < n; i++) {
                ages[i] = ageing.older(ages[i]);
            }
        }
    }

    private void meetWalls(int n, StepPart part) {
        Arrays.fill(near, 0, n, false);
        for (Wall wall : plan.walls()) {
            mark(wall, n);
        }
        for (int axis = 0; axis < plan.spans().size(); axis++) {
            Span span = plan.spans().get(axis);
            for (int i = 0; i < n; i++) {
                near[i] |= !span.holds(ends[axis][i]);
            }
        }
        for (int i = 0; i < n; i++) {
            // A particle that is out of range is not traced: it must stay out of range so that the tile detects it.
            if (near[i] && Floats.inRange(ends[0][i]) && Floats.inRange(ends[1][i]) && Floats.inRange(ends[2][i])) {
                kicks.fly(flight, i, part);
                flight.position.store(ends, 0, i);
                flight.velocity.store(columns, Columns.VX, i);
            }
        }
        for (int axis = 0; axis < Columns.AXES; axis++) {
            System.arraycopy(ends[axis], 0, columns[axis], 0, n);
        }
    }

    /**
     * Marks the particles that may hit a wall. Each kind of wall has its own loop, so that the JIT inlines its test.
     */
    private void mark(Wall wall, int n) {
        double[] x = columns[0];
        double[] y = columns[1];
        double[] z = columns[2];
        double[] toX = ends[0];
        double[] toY = ends[1];
        double[] toZ = ends[2];
        switch (wall) {
            case Plane plane -> {
                for (int i = 0; i < n; i++) {
                    near[i] |= plane.near(x[i], y[i], z[i], toX[i], toY[i], toZ[i]);
                }
            }
            case Solid solid -> {
                for (int i = 0; i < n; i++) {
                    near[i] |= solid.near(x[i], y[i], z[i], toX[i], toY[i], toZ[i]);
                }
            }
            case Room room -> {
                for (int i = 0; i < n; i++) {
                    near[i] |= room.near(x[i], y[i], z[i], toX[i], toY[i], toZ[i]);
                }
            }
            case Bowl bowl -> {
                for (int i = 0; i < n; i++) {
                    near[i] |= bowl.near(x[i], y[i], z[i], toX[i], toY[i], toZ[i]);
                }
            }
        }
    }
}
