package dev.lockstep.particles.force;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.physics.MutableParticle;
import dev.lockstep.particles.physics.ParticleRandom;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.Vec;

/** Sums the forces on one particle in one step, for the reference engine. */
public final class ScalarForceSum {
    private final ParticleColumns columns;
    private final MutableParticle particle;
    private final long step;
    private final ParticleRandom random;
    private Vec acceleration;
    private Vec noise = Vec.ZERO;

    public ScalarForceSum(
            ParticleColumns columns, MutableParticle particle, Vec gravity, long step, ParticleRandom random) {
        this.columns = columns;
        this.particle = particle;
        this.acceleration = gravity;
        this.step = step;
        this.random = random;
    }

    public Vec acceleration() {
        return acceleration;
    }

    /** Returns the random part of the acceleration, which is summed separately because drag treats it differently. */
    public Vec noise() {
        return noise;
    }

    public double mass() {
        int mass = column(Particle.MASS);
        return mass == ParticleColumns.ABSENT ? 1 : particle.values[mass];
    }

    /** Returns the particle's values, indexed by column. */
    double[] values() {
        return particle.values;
    }

    int column(String attribute) {
        return columns.of(attribute);
    }

    ParticleRandom draw(int source) {
        random.generate(source, 0, particle.id, step);
        return random;
    }

    void accelerate(double scale, double x, double y, double z) {
        acceleration = acceleration.addScaled(scale, new Vec(x, y, z));
    }

    void addNoise(double scale, double x, double y, double z) {
        noise = noise.addScaled(scale, new Vec(x, y, z));
    }
}
