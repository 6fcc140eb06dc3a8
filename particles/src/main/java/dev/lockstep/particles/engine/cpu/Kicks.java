package dev.lockstep.particles.engine.cpu;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.force.Many;
import dev.lockstep.particles.force.Resistance;
import dev.lockstep.particles.force.Term;
import dev.lockstep.particles.physics.Draws;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.physics.StepPart;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Vec;
import dev.lockstep.particles.wall.Flight;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Applies one step's forces to the velocities of a tile, with one loop over its arrays for each force. */
final class Kicks {
    private final Plan plan;
    private final double[][] columns;
    private final Many forced;
    private final @Nullable Resistance resistance;
    private final boolean noisy;
    private final int mass;
    private final double[] net = new double[Tile.SIZE];

    /**
     * Used only with drag: the velocities before the step, the mean velocities over it, and each particle's drag
     * response.
     */
    private final double[][] before = new double[Columns.AXES][Tile.SIZE];

    private final double[][] mean = new double[Columns.AXES][Tile.SIZE];
    private final double[] inverseMass = new double[Tile.SIZE];
    private final double[] minusRate = new double[Tile.SIZE];
    private final double[] time = new double[Tile.SIZE];
    private final double[] lag = new double[Tile.SIZE];
    private final double[] boost = new double[Tile.SIZE];
    private final double[] minusRecoil = new double[Tile.SIZE];

    /**
     * How many particles still have their inverse mass, and with linear drag their response, cached from an earlier
     * step.
     */
    private int known;

    /** Whether the last step summed the accelerations in arrays, and whether it applied drag. */
    private boolean summed;

    private boolean resisted;

    Kicks(Plan plan, double[][] columns, long[] ids) {
        this.plan = plan;
        this.columns = columns;
        forced = new Many(plan.columns(), columns, ids, Tile.SIZE);
        resistance = plan.resistance().orElse(null);
        noisy = plan.noisy();
        mass = plan.columns().of(Particle.MASS);
    }

    /** Discards the cached values, because the tile now holds other particles. */
    void forget() {
        known = mass == Columns.ABSENT ? known : 0;
    }

    /** Records that no force acts before the next move. */
    void skip() {
        summed = false;
        resisted = false;
    }

    void apply(int n, long step, Draws draws) {
        resisted = resistance != null;
        summed = resisted || !plan.terms().isEmpty();
        if (!summed) {
            for (int axis = 0; axis < Columns.AXES; axis++) {
                if (plan.changes(Columns.VX + axis)) {
                    Loops.fall(columns[Columns.VX + axis], plan.gravity().get(axis), plan.dt(), n);
                }
            }
            return;
        }
        for (int axis = 0; axis < Columns.AXES; axis++) {
            Arrays.fill(forced.acceleration(axis), 0, n, plan.gravity().get(axis));
            Arrays.fill(forced.noise(axis), 0, noisy ? n : 0, 0);
        }
        forced.begin(step, draws);
        for (Term term : plan.terms()) {
            term.apply(forced, n);
        }
        if (resistance != null) {
            resist(resistance, n);
            return;
        }
        for (int axis = 0; axis < Columns.AXES; axis++) {
            double[] velocity = columns[Columns.VX + axis];
            if (noisy) {
                Loops.addScaled(net, forced.acceleration(axis), 1, forced.noise(axis), n);
            }
            Loops.advance(velocity, velocity, noisy ? net : forced.acceleration(axis), plan.dt(), n);
        }
    }

    private void resist(Resistance drag, int n) {
        for (int i = known; i < n; i++) {
            inverseMass[i] = mass == Columns.ABSENT ? 1 : 1 / columns[mass][i];
        }
        for (int axis = 0; axis < Columns.AXES; axis++) {
            double[] steady = forced.acceleration(axis);
            Loops.addScaled(steady, steady, drag.wind().get(axis), inverseMass, n);
            System.arraycopy(columns[Columns.VX + axis], 0, before[axis], 0, n);
        }
        for (int i = drag.quadratic() == 0 ? known : 0; i < n; i++) {
            respond(drag, i);
        }
        known = Math.max(known, n);
        for (int axis = 0; axis < Columns.AXES; axis++) {
            double[] velocity = columns[Columns.VX + axis];
            Loops.addProduct(net, forced.acceleration(axis), minusRate, velocity, n);
            Loops.addProduct(net, net, boost, forced.noise(axis), n);
            Loops.advance(velocity, velocity, net, time, n);
            Loops.mix(mean[axis], velocity, before[axis], lag, n);
            Loops.addProduct(mean[axis], mean[axis], minusRecoil, forced.noise(axis), n);
        }
    }

    private void respond(Resistance drag, int i) {
        double speed = Math.sqrt(Vec.square(before[0][i], before[1][i], before[2][i]));
        double pull = Math.sqrt(Vec.square(
                forced.acceleration(0)[i] + forced.noise(0)[i],
                forced.acceleration(1)[i] + forced.noise(1)[i],
                forced.acceleration(2)[i] + forced.noise(2)[i]));
        Resistance.Response response = drag.respond(plan.dt(), inverseMass[i], speed, pull);
        minusRate[i] = -response.rate();
        time[i] = response.time();
        lag[i] = response.lag();
        boost[i] = response.boost();
        minusRecoil[i] = -response.recoil();
    }

    private double gain(int axis, int i) {
        double steady = summed ? forced.acceleration(axis)[i] : plan.gravity().get(axis);
        return resisted
                ? Resistance.gain(steady * time[i], columns[Columns.VX + axis][i] - before[axis][i])
                : steady * plan.dt();
    }

    /** Returns the mean velocities over the step along an axis, which are those at which the particles move. */
    double[] mean(int axis) {
        return resisted ? mean[axis] : columns[Columns.VX + axis];
    }

    /** Traces one particle's path among the walls. */
    void fly(Flight flight, int i, StepPart part) {
        flight.position.load(columns, Columns.X, i);
        flight.velocity.load(columns, Columns.VX, i);
        flight.mean.set(mean(0)[i], mean(1)[i], mean(2)[i]);
        flight.gain.set(gain(0, i), gain(1, i), gain(2, i));
        flight.fly(resisted ? lag[i] : 0, part);
    }
}
