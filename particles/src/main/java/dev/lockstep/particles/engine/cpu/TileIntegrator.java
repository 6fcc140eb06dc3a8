package dev.lockstep.particles.engine.cpu;

import dev.lockstep.particles.Floats;
import dev.lockstep.particles.Particle;
import dev.lockstep.particles.physics.Ageing;
import dev.lockstep.particles.physics.ParticleRandom;
import dev.lockstep.particles.physics.PeriodicAxis;
import dev.lockstep.particles.physics.StepPart;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.wall.BoxContainer;
import dev.lockstep.particles.wall.HalfSpace;
import dev.lockstep.particles.wall.RoundedBox;
import dev.lockstep.particles.wall.SphereContainer;
import dev.lockstep.particles.wall.Wall;
import dev.lockstep.particles.wall.WallTracer;
import java.util.Arrays;

/**
 * Integrates one step of a tile. Vectorised loops move all particles in straight lines, and the few that may hit a wall
 * are then traced one by one.
 */
final class TileIntegrator {
    private final SimulationPlan plan;
    private final double[][] columns;
    private final TileForces forces;
    private final Ageing ageing;
    private final int age;

    /** Where each particle would end if it hit nothing. The array below marks those that may hit a wall on the way. */
    private final double[][] ends = new double[ParticleColumns.AXES][ParticleTile.SIZE];

    private final boolean[] near = new boolean[ParticleTile.SIZE];

    private WallTracer tracer;

    TileIntegrator(SimulationPlan plan, double[][] columns, long[] ids) {
        this.plan = plan;
        this.columns = columns;
        forces = new TileForces(plan, columns, ids);
        tracer = new WallTracer(plan.walls(), plan.periodicAxes(), plan.dt());
        ageing = plan.ageing();
        age = plan.columns().of(Particle.AGE);
    }

    /** Discards cached state, because the tile now holds other particles. */
    void reset() {
        forces.reset();
        // Allocate a new tracer. The garbage collector packs old objects together, and threads whose tracers shared a
        // cache line would slow each other down.
        tracer = new WallTracer(plan.walls(), plan.periodicAxes(), plan.dt());
    }

    void step(int n, long step, ParticleRandom random, StepPart part) {
        if (part.appliesForces()) {
            forces.apply(n, part.number(plan.substeps(), step), random);
        } else {
            forces.skip();
        }
        double time = (part.to() - part.from()) * plan.dt();
        boolean free = plan.walls().isEmpty();
        for (int axis = 0; axis < ParticleColumns.AXES; axis++) {
            ArrayLoops.advance(free ? columns[axis] : ends[axis], columns[axis], forces.mean(axis), time, n);
        }
        if (!free) {
            resolveWalls(n, part);
        }
        for (int axis = 0; axis < plan.periodicAxes().size(); axis++) {
            PeriodicAxis periodicAxis = plan.periodicAxes().get(axis);
            double[] x = columns[axis];
            for (int i = 0; i < n; i++) {
                x[i] = periodicAxis.wrap(x[i]);
            }
        }
        if (age != ParticleColumns.ABSENT && part.endsStep(plan.substeps())) {
            double[] ages = columns[age];
            for (int i = 0; i < n; i++) {
                ages[i] = ageing.nextAge(ages[i]);
            }
        }
    }

    private void resolveWalls(int n, StepPart part) {
        Arrays.fill(near, 0, n, false);
        for (Wall wall : plan.walls()) {
            mark(wall, n);
        }
        for (int axis = 0; axis < plan.periodicAxes().size(); axis++) {
            PeriodicAxis periodicAxis = plan.periodicAxes().get(axis);
            for (int i = 0; i < n; i++) {
                near[i] |= !periodicAxis.contains(ends[axis][i]);
            }
        }
        for (int i = 0; i < n; i++) {
            // A particle that is out of range is not traced: it must stay out of range so that the tile detects it.
            if (near[i] && Floats.inRange(ends[0][i]) && Floats.inRange(ends[1][i]) && Floats.inRange(ends[2][i])) {
                forces.trace(tracer, i, part);
                tracer.position.store(ends, 0, i);
                tracer.velocity.store(columns, ParticleColumns.VX, i);
            }
        }
        for (int axis = 0; axis < ParticleColumns.AXES; axis++) {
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
            case HalfSpace plane -> {
                for (int i = 0; i < n; i++) {
                    near[i] |= plane.mayHit(x[i], y[i], z[i], toX[i], toY[i], toZ[i]);
                }
            }
            case RoundedBox obstacle -> {
                for (int i = 0; i < n; i++) {
                    near[i] |= obstacle.mayHit(x[i], y[i], z[i], toX[i], toY[i], toZ[i]);
                }
            }
            case BoxContainer box -> {
                for (int i = 0; i < n; i++) {
                    near[i] |= box.mayHit(x[i], y[i], z[i], toX[i], toY[i], toZ[i]);
                }
            }
            case SphereContainer sphere -> {
                for (int i = 0; i < n; i++) {
                    near[i] |= sphere.mayHit(x[i], y[i], z[i], toX[i], toY[i], toZ[i]);
                }
            }
        }
    }
}
