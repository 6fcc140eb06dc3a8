package dev.lockstep.particles.engine.cpu;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.force.ArrayForceSum;
import dev.lockstep.particles.force.DragModel;
import dev.lockstep.particles.force.ForceTerm;
import dev.lockstep.particles.physics.ParticleRandom;
import dev.lockstep.particles.physics.StepPart;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.Vec;
import dev.lockstep.particles.wall.WallTracer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Applies one step's forces to the velocities of a tile, with one loop over its arrays for each force. */
final class TileForces {
    private final SimulationPlan plan;
    private final double[][] columns;
    private final ArrayForceSum sums;
    private final @Nullable DragModel dragModel;
    private final boolean hasRandomForce;
    private final int mass;
    private final double[] net = new double[ParticleTile.SIZE];

    /**
     * Used only with drag: the velocities before the step, the mean velocities over it, and each particle's drag
     * response.
     */
    private final double[][] before = new double[ParticleColumns.AXES][ParticleTile.SIZE];

    private final double[][] mean = new double[ParticleColumns.AXES][ParticleTile.SIZE];
    private final double[] inverseMass = new double[ParticleTile.SIZE];
    private final double[] minusRate = new double[ParticleTile.SIZE];
    private final double[] time = new double[ParticleTile.SIZE];
    private final double[] lag = new double[ParticleTile.SIZE];
    private final double[] boost = new double[ParticleTile.SIZE];
    private final double[] minusRecoil = new double[ParticleTile.SIZE];

    /**
     * How many particles still have their inverse mass, and with linear drag their response, cached from an earlier
     * step.
     */
    private int cached;

    /** Whether the last step summed the accelerations in arrays, and whether it applied drag. */
    private boolean summed;

    private boolean dragApplied;

    TileForces(SimulationPlan plan, double[][] columns, long[] ids) {
        this.plan = plan;
        this.columns = columns;
        sums = new ArrayForceSum(plan.columns(), columns, ids, ParticleTile.SIZE);
        dragModel = plan.dragModel().orElse(null);
        hasRandomForce = plan.hasRandomForce();
        mass = plan.columns().of(Particle.MASS);
    }

    /** Discards the cached values, because the tile now holds other particles. */
    void reset() {
        cached = mass == ParticleColumns.ABSENT ? cached : 0;
    }

    /** Records that no force acts before the next move. */
    void skip() {
        summed = false;
        dragApplied = false;
    }

    void apply(int n, long step, ParticleRandom random) {
        dragApplied = dragModel != null;
        summed = dragApplied || !plan.terms().isEmpty();
        if (!summed) {
            for (int axis = 0; axis < ParticleColumns.AXES; axis++) {
                if (plan.changes(ParticleColumns.VX + axis)) {
                    ArrayLoops.fall(
                            columns[ParticleColumns.VX + axis], plan.gravity().get(axis), plan.dt(), n);
                }
            }
            return;
        }
        for (int axis = 0; axis < ParticleColumns.AXES; axis++) {
            Arrays.fill(sums.acceleration(axis), 0, n, plan.gravity().get(axis));
            Arrays.fill(sums.noise(axis), 0, hasRandomForce ? n : 0, 0);
        }
        sums.begin(step, random);
        for (ForceTerm term : plan.terms()) {
            term.apply(sums, n);
        }
        if (dragModel != null) {
            applyDrag(dragModel, n);
            return;
        }
        for (int axis = 0; axis < ParticleColumns.AXES; axis++) {
            double[] velocity = columns[ParticleColumns.VX + axis];
            if (hasRandomForce) {
                ArrayLoops.addScaled(net, sums.acceleration(axis), 1, sums.noise(axis), n);
            }
            ArrayLoops.advance(velocity, velocity, hasRandomForce ? net : sums.acceleration(axis), plan.dt(), n);
        }
    }

    private void applyDrag(DragModel drag, int n) {
        for (int i = cached; i < n; i++) {
            inverseMass[i] = mass == ParticleColumns.ABSENT ? 1 : 1 / columns[mass][i];
        }
        for (int axis = 0; axis < ParticleColumns.AXES; axis++) {
            double[] steady = sums.acceleration(axis);
            ArrayLoops.addScaled(steady, steady, drag.wind().get(axis), inverseMass, n);
            System.arraycopy(columns[ParticleColumns.VX + axis], 0, before[axis], 0, n);
        }
        for (int i = drag.quadratic() == 0 ? cached : 0; i < n; i++) {
            respond(drag, i);
        }
        cached = Math.max(cached, n);
        for (int axis = 0; axis < ParticleColumns.AXES; axis++) {
            double[] velocity = columns[ParticleColumns.VX + axis];
            ArrayLoops.addProduct(net, sums.acceleration(axis), minusRate, velocity, n);
            ArrayLoops.addProduct(net, net, boost, sums.noise(axis), n);
            ArrayLoops.advance(velocity, velocity, net, time, n);
            ArrayLoops.mix(mean[axis], velocity, before[axis], lag, n);
            ArrayLoops.addProduct(mean[axis], mean[axis], minusRecoil, sums.noise(axis), n);
        }
    }

    private void respond(DragModel drag, int i) {
        double speed = Math.sqrt(Vec.square(before[0][i], before[1][i], before[2][i]));
        double pull = Math.sqrt(Vec.square(
                sums.acceleration(0)[i] + sums.noise(0)[i],
                sums.acceleration(1)[i] + sums.noise(1)[i],
                sums.acceleration(2)[i] + sums.noise(2)[i]));
        DragModel.Response response = drag.respond(plan.dt(), inverseMass[i], speed, pull);
        minusRate[i] = -response.rate();
        time[i] = response.time();
        lag[i] = response.lag();
        boost[i] = response.boost();
        minusRecoil[i] = -response.recoil();
    }

    private double gain(int axis, int i) {
        double steady = summed ? sums.acceleration(axis)[i] : plan.gravity().get(axis);
        return dragApplied
                ? DragModel.gain(steady * time[i], columns[ParticleColumns.VX + axis][i] - before[axis][i])
                : steady * plan.dt();
    }

    /** Returns the mean velocities over the step along an axis, which are those at which the particles move. */
    double[] mean(int axis) {
        return dragApplied ? mean[axis] : columns[ParticleColumns.VX + axis];
    }

    /** Traces one particle's path among the walls. */
    void trace(WallTracer tracer, int i, StepPart part) {
        tracer.position.load(columns, ParticleColumns.X, i);
        tracer.velocity.load(columns, ParticleColumns.VX, i);
        tracer.mean.set(mean(0)[i], mean(1)[i], mean(2)[i]);
        tracer.gain.set(gain(0, i), gain(1, i), gain(2, i));
        tracer.trace(dragApplied ? lag[i] : 0, part);
    }
}
