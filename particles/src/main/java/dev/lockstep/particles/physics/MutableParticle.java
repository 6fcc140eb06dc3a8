package dev.lockstep.particles.physics;

import dev.lockstep.particles.state.ParticleColumns;

/** A reusable copy of one particle's id and values, for scalar code to work on. */
public final class MutableParticle {
    public long id;

    /** The particle's values, indexed by column. */
    public final double[] values;

    public MutableParticle(ParticleColumns columns) {
        values = new double[columns.doubles()];
    }
}
