package dev.lockstep.particles.physics;

import dev.lockstep.particles.state.Columns;

/** One particle, being worked on. */
public final class Body {
    public long id;

    /** Its floats, by column. */
    public final float[] values;

    public Body(Columns columns) {
        values = new float[columns.floats()];
    }
}
