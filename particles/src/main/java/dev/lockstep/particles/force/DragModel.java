package dev.lockstep.particles.force;

import static java.lang.Math.fma;

import dev.lockstep.particles.Floats;
import dev.lockstep.particles.Force;
import dev.lockstep.particles.Vec3;
import dev.lockstep.particles.scene.SceneSpec;
import dev.lockstep.particles.state.Vec;
import java.util.Optional;

/**
 * Combines all of a scene's drag and wind into one force, wind − (linear + quadratic·|v|)·v. drag.cuh does the same
 * arithmetic.
 *
 * <p>A step follows the closed-form solution for this force plus a constant acceleration: an exponential for linear
 * drag, and a tanh along the acceleration for quadratic drag. It is therefore stable, and reaches the true terminal
 * velocity, for any mass.
 *
 * @param wind the force on a particle at rest
 * @param oscillates whether the scene has forces that depend on position. Weak drag must then move a particle at
 *     its final velocity, as a step without drag does, or orbits would gain energy.
 * @param thermal whether random kicks are scaled so that both velocities and positions have their true variance
 */
public record DragModel(double linear, double quadratic, Vec wind, boolean oscillates, boolean thermal) {
    /** From this argument on, coth is 1 to within 3e-7. */
    private static final double LARGE = 8;

    /** The last term of the continued fraction, which makes it equally accurate for smaller arguments. */
    private static final int DEPTH = 25;

    /**
     * With fewer relaxation times than this in a step, the closed-form distance suffers cancellation, and its leading
     * terms are used.
     */
    private static final double WEAK = 0.125;

    /** Repeated square roots reduce a ratio to this, where Simpson's rule gives its logarithmic mean to within 1e-6. */
    private static final double NEAR_ONE = 1.25;

    private static final int MAX_ROOTS = 12;

    /**
     * The coefficients of one particle's step under a steady acceleration a and a random acceleration n. Its velocity
     * becomes v' = v + time·(a − rate·v + boost·n), and it moves at the mean velocity v' + lag·(v − v') − recoil·n.
     */
    public record Response(double rate, double time, double lag, double boost, double recoil) {}

    public static Optional<DragModel> of(SceneSpec scene) {
        double linear = 0;
        double quadratic = 0;
        Vec wind = Vec.ZERO;
        boolean oscillates = scene.collisions().isPresent();
        for (Force force : scene.forces()) {
            if (force instanceof Force.Drag drag) {
                linear += Floats.widen(drag.linear());
                quadratic += Floats.widen(drag.quadratic());
            } else if (force instanceof Force.Wind(Vec3 velocity, float drag)) {
                linear += Floats.widen(drag);
                wind = wind.addScaled(Floats.widen(drag), Vec.of(velocity));
            }
            oscillates |= force instanceof Force.Attractor || force instanceof Force.Vortex;
        }
        // Balls bounce with their stored velocities, so they must also move at those velocities.
        boolean thermal = quadratic == 0 && scene.collisions().isEmpty();
        return linear == 0 && quadratic == 0
                ? Optional.empty()
                : Optional.of(new DragModel(linear, quadratic, wind, oscillates, thermal));
    }

    /**
     * Returns a particle's response. Without quadratic drag it depends only on the mass.
     *
     * @param pull the magnitude of the total acceleration that the particle would have at rest
     */
    public Response respond(double dt, double inverseMass, double speed, double pull) {
        double linearRate = linear * inverseMass;
        double quadraticRate = quadratic == 0 ? 0 : quadratic * inverseMass * speed;
        double half = 0.5 * dt * linearRate;
        double y = quadratic == 0 ? half : Math.sqrt(fma(half, half, dt * dt * quadratic * inverseMass * pull));
        double langevin = langevin(y);
        double yCothY = fma(y, langevin, 1);
        // How completely the initial velocity has decayed by the end of the step, from 0 to 1.
        double settled = quadratic == 0 ? langevin : settledUnderQuadratic(dt * quadraticRate, half, y, yCothY);
        double boost = thermal ? Math.sqrt(yCothY) : 1;
        return new Response(
                linearRate + quadraticRate,
                dt / fma(dt, quadraticRate, yCothY + half),
                0.5 * (1 - settled) * (oscillates ? settled : 1),
                boost,
                thermal ? 0.5 * dt * langevin / (1 + boost) : 0);
    }

    /**
     * Returns how completely the initial velocity decays in a step, when quadratic drag starts at a rate of k per step.
     * The value is chosen so that the distance moved equals the closed form, which grows with the logarithm of the
     * ratio below.
     */
    private static double settledUnderQuadratic(double k, double half, double y, double yCothY) {
        if (k + y < WEAK) {
            return (k + half) / 3;
        }
        double ratio = (yCothY + half + k) / (yCothY + y);
        return 1 - 2 * (ratio / logarithmicMean(ratio) - (yCothY - y)) / (y + half + k);
    }

    /** Computes (x − 1) / ln x using only square roots, which every device rounds in the same way. */
    private static double logarithmicMean(double x) {
        double root = x;
        double mean = 1;
        for (int roots = 0; roots < MAX_ROOTS && root > NEAR_ONE; roots++) {
            root = Math.sqrt(root);
            mean *= 0.5 * (1 + root);
        }
        return mean * (1 + root + 4 * Math.sqrt(root)) / 6;
    }

    /**
     * Returns the velocity that steady forces add in a step: their own impulse, limited to the actual change of
     * velocity.
     */
    public static Vec gain(Vec push, Vec change) {
        return new Vec(gain(push.x(), change.x()), gain(push.y(), change.y()), gain(push.z(), change.z()));
    }

    public static double gain(double push, double change) {
        return push < 0 ? Vec.clamp(change, push, 0) : Vec.clamp(change, 0, push);
    }

    /** Computes the Langevin function, coth y − 1/y, as the continued fraction y / (3 + y² / (5 + y² / (7 + …))). */
    private static double langevin(double y) {
        if (y >= LARGE) {
            return 1 - 1 / y;
        }
        double above = DEPTH;
        double below = 1;
        for (int odd = DEPTH - 2; odd > 1; odd -= 2) {
            double next = fma(odd, above, y * y * below);
            below = above;
            above = next;
        }
        return y * below / above;
    }
}
